reconnect-nobody = 아직 아무도 참가하지 않았습니다.
reconnect-down = 서버 멈춤

reconnect-active = 활성
reconnect-syncing = 동기화 중
reconnect-disconnected = 끊김
reconnect-expired = 만료
reconnect-deleted = 삭제됨
reconnect-state = 세션 { $state }
reconnect-grace = 세션 끊김, T{ $deadline }까지 유예
reconnect-seat = 자리 { $seat }
reconnect-last-input = 마지막 입력 { $input }

reconnect-client = 클라이언트
reconnect-server = 서버
reconnect-server-columns = 서버: 연결, 세션
reconnect-sequence = { $name }의 패킷, 오래된 것부터
reconnect-client-sends = 클라이언트가 보낸 { $packet }
reconnect-server-sends = 서버가 보낸 { $packet }
reconnect-packet-fate = { $packet }: { $fate }
reconnect-refused = 거부됨({ $reason })
reconnect-broken = 규칙 위반: { $rule }
reconnect-now = 지금

reconnect-view = 시야
reconnect-views = { $count ->
    [0] 두 시야, 서로 같음
   *[other] 두 시야, 차이 { $count }개
}
reconnect-hp = HP { $hp }
reconnect-position = x = { $x }
reconnect-unseen = 없음
reconnect-more = 외 { $count }개
reconnect-views-unknown = 이 실행을 만든 시나리오가 없으면 클라이언트의 시야를 보여 줄 수 없습니다.
