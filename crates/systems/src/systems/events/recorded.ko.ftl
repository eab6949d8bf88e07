## commands.rs

events-no-effect = 시작된 이펙트가 없습니다
events-long-label = 이름표가 한도인 { $most }자를 넘습니다
events-no-slots = 한도인 슬롯 100만 개를 넘습니다
events-second-player = 플레이어가 이미 있습니다
events-many-hits = 날아가는 타격이 한도인 100만 개를 넘습니다
events-already-dead = { $name }은(는) 이미 죽은 것으로 표시되었습니다
events-is-crowd = { $name }은(는) 무리입니다. { $first }처럼 구성원 하나를 지정하십시오
events-was-destroyed = { $name }은(는) 파괴되었습니다
events-too-large = { $key }이(가) 한도인 { $most }을(를) 넘습니다

## facts.rs

events-in-flight = 날아가는 공격
events-hit-sources = 타격 출처
events-hit-buffer = 타격 버퍼
events-death-queue = 사망 큐
events-death-buffer = 사망 버퍼
events-unwritten = 아직 쓰지 않은 묶음 목록
events-command-buffer = 명령 버퍼
events-counter = 사망 카운터
events-knockback = 넉백
events-effect = 이펙트

## notes.rs

events-death-at = 위치 { $position }
events-death-wherever = { $entity }이(가) 있는 곳
events-hit-value = { $source }에서 온 { $amount }
events-seen-copy = { $position }의 복사본
events-seen-at = { $position }의 { $entity }
events-seen-none = { $entity } 없음
events-hit-source = 타격 { $amount }의 출처
events-attack = { $attacker }의 공격
events-volley = 일제 공격 { $count }발
events-log-launch = T{ $now } 발사 { $label }, 대상 { $victim }, T{ $due } 예정
events-victim-exists = 맞을 대상이 아직 있는가?
events-write-hits = 타격을 기록
events-drop-hits = 타격을 버림
events-log-drop = T{ $now } 공격 버림, { $victim }이(가) 사라짐
events-batch = 묶음 { $number }
events-hit = { $source }에서 온 타격 { $amount }
events-one-unwritten = 타격 1개가 아직 기록되지 않았습니다
events-many-unwritten = 타격 { $hits }개가 아직 기록되지 않았습니다
events-rule-writers = 모든 쓰기 작업은 읽기 전에 끝난다
events-push-detail = { $label }의 최종 위치는 { $end }인데, 가장 강한 타격만 적용하면 { $right }입니다
events-rule-push = 가장 강한 타격만 밀어낸다
events-source-found = 타격이 어디에서 왔는가?
events-push-away = 밀어냄
events-no-push = 밀지 않음
events-log-error = T{ $now } 오류 { $source }이(가) 존재하지 않음
events-pushed = { $from } → { $to }, { $source }의 반대쪽으로
events-one-hit = 타격 1개
events-many-hits-read = 타격 { $count }개
events-log-damage = T{ $now } 피해 { $total }, 대상 { $label }, { $hits }, hp { $hp }, 위치 { $position }
events-death = { $label }의 사망
events-log-death = T{ $frame } 사망 { $id } { $label }
events-log-destroy = T{ $now } 파괴 { $entity }
events-bridge-order = 브리지가 먼저인가?
events-bridge-first = 브리지가 먼저
events-bridge-last = 브리지가 나중
events-position-found = 어디에서 죽었는가?
events-start-there = 그곳에서 시작
events-use-origin = 원점을 사용
events-log-effect = T{ $now } 이펙트 { $label }, 위치 { $position }
events-rule-effect = 이펙트는 사망한 프레임에 시작한다
events-effect-detail = { $label }은(는) T{ $frame }에 죽었는데, 이펙트는 T{ $now }에 시작합니다
