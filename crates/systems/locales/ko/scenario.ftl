did-you-mean = { $said } 혹시 { $meant }입니까?
scenario-no-system = 시나리오는 `system arena`처럼 시스템 이름으로 시작합니다.
scenario-second-system = 시나리오에는 `system` 줄이 하나만 있어야 합니다.
scenario-version = 이 시나리오는 버전 { $found }인데, 이 Tickscope는 버전 { $known }까지만 읽습니다.
scenario-too-late = { $word }은(는) 첫 명령보다 앞에 와야 합니다.
scenario-unclosed = 이 { $word }에 `end`가 없습니다.
scenario-stray-end = 이 `end`에 맞는 `repeat`가 없습니다.
scenario-unclosed-quote = 이 텍스트에 닫는 따옴표가 없습니다.
scenario-negative = 이 수는 음수일 수 없습니다.
scenario-huge-number = { $found }은(는) 64비트 수의 한도를 넘습니다.
scenario-dotted-name = 이름에는 점을 쓸 수 없습니다.
scenario-unknown-name = 앞에서 { $found }(이)라는 이름을 정의한 줄이 없습니다.
scenario-unknown-command = { $found }(이)라는 명령은 없습니다.
scenario-foreign-command = { $found }은(는) 이 시스템이 아니라 { $system } 시스템의 명령입니다.
scenario-missing = 다음에 { $expected }이(가) 와야 합니다. 형식: { $usage }
scenario-unexpected = { $found }이(가) 아니라 { $expected }이(가) 와야 합니다. 형식: { $usage }
scenario-surplus = { $found } 앞에서 줄이 끝나야 합니다. 형식: { $usage }
expected-either = { $first } 또는 { $second }
expected-word = { $word }
expected-number = 정수
expected-text = 따옴표로 묶은 텍스트
expected-name = 이름
expected-path = 경로
expected-operator = `=` 같은 비교 연산자
expected-switch = 스위치
expected-value = 값
expect-bad-operator = { $found }은(는) 비교 연산자가 아닙니다. `=`, `!=`, `<`, `<=`, `>`, `>=` 중 하나를 쓰십시오.
expect-unordered = 이 경로는 수가 아니므로 `=`, `!=`만 쓸 수 있습니다.
expect-not-a-number = 이 경로는 정수인데, { $found }은(는) 정수가 아닙니다.
expect-bad-word = 이 경로는 { $found }일 수 없습니다. 가능한 값: { $values }.
expect-unknown-path = { $found }(이)라는 경로는 없습니다. 가능한 경로: { $paths }.
switch-unknown = { $system }에는 { $found } 스위치가 없습니다. 가능한 스위치: { $switches }.
switch-bad-value = { $switch }은(는) { $found }일 수 없습니다. 가능한 값: { $values }.
switch-bad-number = { $switch }에는 { $least }부터 { $most }까지의 정수를 씁니다.
system-unknown = { $found }(이)라는 시스템은 없습니다. 가능한 시스템: { $systems }.
