## Why a link is refused

link-damaged = 링크가 손상되었습니다. 일부만 복사되었을 수 있습니다.
link-version = 이 링크는 버전 { $found }인데, 이 Tickscope는 버전 { $known }까지만 읽습니다. 더 새로운 Tickscope를 사용하십시오.
