## commands.rs

stairs-off-stair = 플레이어는 { $player }에 있고, 계단은 { $stair }에 있습니다
stairs-no-floor = { $number }층은 없습니다
stairs-drawn-late = 층은 몬스터나 턴보다 먼저 한 번만 그립니다
stairs-name-taken = player라는 이름은 이미 쓰이고 있습니다
stairs-many-monsters = 한 실행의 몬스터 한도는 { $most }마리입니다
stairs-bad-speed = speed는 1부터 한도인 { $most }까지여야 합니다
stairs-off-map = 맵 밖
stairs-the-stair = 계단
stairs-taken = 이미 누가 있는 곳
stairs-bad-tile = { $floor }층의 타일 { $x },{ $y }은(는) { $fault }입니다

## drawing.rs

stairs-large-floor = 층의 한도는 { $columns }열, { $rows }행입니다
stairs-odd-mark = 타일 { $x },{ $y }이(가) { $mark }인데, { $number }층에 쓸 수 있는 글자는 { $allowed }입니다
stairs-ragged = { $y }행의 타일은 { $count }개인데, 0행은 { $width }개입니다
stairs-one-stair = { $number }층에는 계단({ $stair })이 하나여야 하는데 { $count }개입니다
stairs-second-player = 타일 { $second }에 두 번째 플레이어(@)가 있습니다

## notes.rs

stairs-blocked-tile = 막힌 타일
stairs-arrival-list = { $floor }층 도착 목록
stairs-floor = { $floor }층
stairs-entities = [{ $names }]
stairs-player = 플레이어
stairs-log-spawn = T{ $now } 생성 E{ $id } { $name }, { $floor }층 { $tile }
stairs-has-actor = 그곳에 액터가 있는가?
stairs-attack = 공격
stairs-try-move = 이동 시도
stairs-is-off-map = 맵 밖인가?
stairs-by-edge = 가장자리에 막힘
stairs-open-ground = 빈 바닥
stairs-is-unwalkable = 걸을 수 없는 타일인가?
stairs-by-wall = 벽에 막힘
stairs-has-blocker = 엔티티가 길을 막는가?
stairs-by-entity = 엔티티에 막힘
stairs-move = 이동
stairs-log-blocked = T{ $now } 길이 막혔습니다.
stairs-log-move = T{ $now } 이동 { $name } → { $tile }
stairs-log-hit = T{ $now } 타격 { $attacker }이(가) { $victim }을(를) 때림, hp { $hp }
stairs-log-death = T{ $now } 사망 { $name }이(가) { $floor }층에서 빠짐
stairs-let-act = 행동하게 함
stairs-let-in = 들여보냄
stairs-is-alive = 살아 있는가?
stairs-sees = 적대적, 플레이어를 봄
stairs-blind = 플레이어를 보지 못함
stairs-peaceful = 적대적이지 않음
stairs-is-chasing = 쫓아오는 중인가?
stairs-it-stays = 그대로 있음
stairs-is-listed = 이미 목록에 있는가?
stairs-leave-it = 그대로 둠
stairs-list-it = 목록에 올림
stairs-is-stair-taken = 계단에 누가 있는가?
stairs-all-wait = 모두 대기
stairs-next-comes = 다음 차례가 도착
stairs-entry = 도착 대기 항목
stairs-log-list = T{ $now } 등록 { $name }이(가) { $floor }층 도착을 기다림
stairs-up = 위
stairs-down = 아래
stairs-log-stairs = T{ $now } 계단 { $name }이(가) { $way }의 { $floor }층으로 감
stairs-log-arrive = T{ $now } 도착 { $name }, { $floor }층
stairs-log-drop = T{ $now } 버림 { $name }이(가) 죽어서 목록에서 빠짐
