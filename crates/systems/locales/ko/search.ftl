## Search

search-exhausted = 시스템이 제안하는 명령으로 만들 수 있는 길이 { $length } 이하의 순서 { $count }가지를 모두 실행했습니다.
search-random = 명령이 최대 { $longest }개인 무작위 시나리오 { $count }개를 실행했습니다. 명령은 모두 { $commands }개입니다.
search-no-proof = 오류는 발견되지 않았습니다. 이는 근거일 뿐 증명은 아닙니다. 더 길거나 드문 시나리오에서는 나올 수 있습니다.
