## commands.rs

reconnect-not-connected = { $name }은(는) 연결되어 있지 않습니다
reconnect-many-events = { $name }의 수신 확인되지 않은 이벤트가 한도인 { $most }개에 이르렀습니다
reconnect-is-player = { $name }은(는) 몬스터가 아니라 플레이어입니다
reconnect-never-joined = { $name }은(는) 참가한 적이 없습니다
reconnect-has-no-session = { $name }에게는 세션이 없습니다
reconnect-not-in-world = { $name }은(는) 월드에 없습니다
reconnect-not-a-grant = { $name }은(는) 허가증이 아닙니다
reconnect-no-seat = 경기의 자리가 한도인 { $most }개에 이르렀습니다
reconnect-already-in = { $name }은(는) 이미 경기에 참가했습니다
reconnect-many-entities = 월드의 엔티티가 한도인 { $most }개에 이르렀습니다
reconnect-many-spawns = 이 실행의 생성 횟수가 한도인 100만 번에 이르렀습니다
reconnect-many-packets = 네트워크의 패킷이 한도인 { $most }개에 이르렀습니다
reconnect-too-large = { $what }이(가) 한도인 { $most }을(를) 넘습니다

## facts.rs

reconnect-connections = 연결
reconnect-sessions = 세션
reconnect-entities = 엔티티
reconnect-to-server = 서버로 가는 패킷
reconnect-to-clients = 클라이언트로 가는 패킷
reconnect-sight = 시야 거리
reconnect-server = 서버
reconnect-stopped = 멈춤
reconnect-active = 활성
reconnect-syncing = 동기화 중
reconnect-disconnected = 연결 끊김
reconnect-expired = 만료
reconnect-no-session = 서버에 그런 세션이 없음
reconnect-too-late = 유예가 끝남
reconnect-wrong-player = 다른 플레이어의 허가증
reconnect-wrong-match = 다른 경기의 허가증
reconnect-grant-expired = 허가증이 만료됨
reconnect-used = 예전 연결의 허가증

## forks.rs

reconnect-refuse = 거부
reconnect-yes = 예
reconnect-no = 아니요
reconnect-connected = 플레이어가 연결되어 있는가?
reconnect-open = { $open }세대 연결이 열림
reconnect-none-open = 열린 연결 없음
reconnect-still-open = 그 연결이 아직 열려 있는가?
reconnect-read-it = 읽음
reconnect-early-input = 일찍 온 입력은?
reconnect-queue-it = 큐에 넣음
reconnect-apply-it = 적용
reconnect-newer-input = 마지막 입력보다 새로운가?
reconnect-has-session = 플레이어에게 세션이 있는가?
reconnect-in-time = 아직 재접속할 수 있는가?
reconnect-same-player = 이 플레이어의 허가증인가?
reconnect-earlier = 이전의 { $name } ≠ { $name }
reconnect-same-match = 이 경기의 허가증인가?
reconnect-unexpired = 허가증이 아직 유효한가?
reconnect-unused = 이 세대의 허가증인가?
reconnect-accept = 수락
reconnect-full-snapshot = 시야 전체를 보내는가?
reconnect-send-everything = 전부 보냄
reconnect-send-changes-only = 변경분만 보냄
reconnect-tied = 세션이 연결과 함께 끝나는가?
reconnect-delete-it = 삭제
reconnect-start-the-grace = 유예 시작
reconnect-forgotten = 세션이 저장되었는가?
reconnect-restore-it = 복원
reconnect-lose-it = 잃어버림
reconnect-grace-over = 유예가 남았는가?
reconnect-keep-waiting = 계속 대기
reconnect-expire = 만료

## notes.rs

reconnect-closed = 그 연결이 닫혀 있습니다
reconnect-down = 서버가 멈춰 있습니다
reconnect-no-connection = 열린 연결이 없습니다
reconnect-replaced = 그 연결이 교체되었습니다
reconnect-too-early = 핸드셰이크가 끝나지 않았습니다
reconnect-overtaken = 나중 입력이 먼저 왔습니다
reconnect-cut-short = 핸드셰이크 도중에 연결이 끝났습니다
reconnect-whose = { $body } ({ $name })
reconnect-whose-generation = { $body } ({ $name }, { $generation }세대)
reconnect-grant = 허가증 { $name }
reconnect-input-left = 입력 { $number }(왼쪽)
reconnect-input-right = 입력 { $number }(오른쪽)
reconnect-ack = 수신 확인
reconnect-close = 종료 알림
reconnect-resume = 재접속 요청
reconnect-replay = 제삼자의 재접속 요청
reconnect-snapshot = 전체 스냅숏
reconnect-delta = 델타
reconnect-update = 업데이트
reconnect-event = 이벤트 { $number }
reconnect-packet-with = { $body } · { $grant }
reconnect-packet = { $body } · { $generation }세대
reconnect-grant-value = { $name } · 경기 { $match_id } · T{ $expires }까지 · { $generation }세대
reconnect-seen = { $name }, hp { $hp }, x { $x }
reconnect-gone = 사라짐
reconnect-log-send = T{ $now } 전송 { $packet }, T{ $due } 도착 예정
reconnect-log-receive = T{ $now } 수신 { $packet }, 연결 { $generation }
reconnect-log-drop = T{ $now } 버림 { $packet }: { $reason }
reconnect-queue = 입력 큐
reconnect-log-keep = T{ $now } 보관 이벤트 { $number }, { $name }의 수신 확인까지
reconnect-grants = 허가증
reconnect-log-issue = T{ $now } 발급 { $grant } ({ $name }, { $generation }세대), T{ $expires }까지 유효
reconnect-log-accept = T{ $now } 수락 { $packet }, { $grant }
reconnect-log-refuse = T{ $now } 거부 { $packet }: { $reason }
reconnect-session = { $name }의 세션
reconnect-log-join = T{ $now } 참가 { $name }, { $seat }번 자리
reconnect-connection = { $name }의 연결 { $generation }
reconnect-log-open = T{ $now } 열림 { $name }의 연결 { $generation }
reconnect-log-close = T{ $now } 닫힘 { $name }의 연결 { $generation }
reconnect-log-closed-by = { $line }, { $generation }세대의 종료 알림 때문
reconnect-log-active = T{ $now } 활성 { $name }
reconnect-log-wait = T{ $now } 대기 { $name }, T{ $deadline }까지
reconnect-ai = AI가 넘겨받음
reconnect-forfeit = 플레이어가 기권함
reconnect-free-seat = 자리를 비움
reconnect-log-expire = T{ $now } 만료 { $name }: { $follows }
reconnect-log-remove = T{ $now } 삭제 { $name }, { $seat }번 자리
reconnect-started = 가동
reconnect-log-server = T{ $now } 서버 { $state }

## paths.rs

reconnect-no-deadline = { $name }은(는) { $state } 상태여서 기한이 없습니다
reconnect-no-snapshot = { $name }은(는) 스냅숏을 받은 적이 없습니다
reconnect-unseen = { $name }의 시야에 { $other }이(가) 없습니다

## rules.rs

reconnect-rule-stays = 플레이어는 연결보다 오래 남는다
reconnect-stayed = { $name }의 자리와 엔티티가 남아 있습니다
reconnect-deleted = { $name }이(가) 연결과 함께 삭제되었습니다
reconnect-rule-input = 입력은 활성 세션에서만 적용된다
reconnect-input-detail = 세션이 { $state } 상태일 때 입력 { $number }이(가) { $name }을(를) 움직였습니다
reconnect-rule-grant = 허가증은 바로 다음 연결만 연다
reconnect-grant-detail = 연결 { $from }에 발급된 { $grant }이(가) 연결 { $to }을(를) 열었습니다
reconnect-rule-grace = 유예는 서버의 시계에 따라 끝난다
reconnect-grace-ends = 끝납니다
reconnect-grace-goes-on = 이어집니다
reconnect-grace-detail = { $name }의 기한은 T{ $deadline }이고, T{ $now }에 유예가 { $does }
reconnect-rule-restart = 재시작해도 모든 세션이 남는다
reconnect-restart-detail = 서버가 멈추기 전에는 { $before }개였고, 지금은 { $after }개입니다
reconnect-rule-views = 스냅숏은 두 시야를 일치시킨다
reconnect-views-detail = { $name }의 시야: { $differences }
reconnect-wrong-more = 그 밖에 { $count }개도 잘못 봄
reconnect-agrees = 서버가 본 것과 같음
reconnect-wrong-hp = { $name }의 HP를 { $hp }이(가) 아니라 { $old }(으)로 봄
reconnect-wrong-place = { $name }의 위치를 { $x }이(가) 아니라 { $old }(으)로 봄
reconnect-misses = { $name }을(를) 보지 못함
reconnect-ghost = 사라진 { $name }을(를) 아직 봄
