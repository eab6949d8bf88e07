reconnect-title = 재접속
reconnect-summary = 옛 연결에서 늦게 온 입력이 새 연결에 도달합니다.

reconnect-switch-check-generation = 패킷이나 종료 알림이 어느 연결에서 왔는지 서버가 검사할지 여부.
reconnect-switch-session = 경기에서 플레이어의 자리가 연결보다 오래 남을지 여부.
reconnect-switch-resync = 돌아온 클라이언트에 보내는 것: 시야 전체, 또는 마지막으로 보낸 업데이트 이후의 변경분.
reconnect-switch-handshake-input = 클라이언트가 스냅숏 수신을 확인하기 전에 도착한 입력의 처리 방법.
reconnect-switch-grant = 재접속 허가증을 연결 세대와 대조하여 한 번만 쓰게 할지 여부.
reconnect-switch-deadline-clock = 유예 시간을 재는 시계.
reconnect-switch-restart = 서버를 재시작해도 세션과 기한이 남을지 여부.
reconnect-switch-on-expiry = 기한까지 돌아오지 않은 플레이어의 처리 방법.
reconnect-switch-grace = 연결이 끊긴 플레이어가 돌아올 수 있는 틱 수.

reconnect-command-join = 플레이어에게 자리, 세션, 첫 연결을 줍니다
reconnect-command-input = 서버에 한 걸음을 보냅니다
reconnect-command-drop = 연결을 끊습니다. 서버는 나중에 알게 됩니다
reconnect-command-resume = 같은 세션에 대한 새 연결을 요청합니다
reconnect-command-grant = 재접속 허가증을 발급하고 이름을 붙여 둡니다
reconnect-command-replay = 제삼자가 허가증의 복사본을 보냅니다
reconnect-command-lag = 플레이어의 패킷이 걸리는 틱 수를 설정합니다
reconnect-command-clock = 클라이언트 시계의 속도를 설정합니다
reconnect-command-notify = 전달이 보장되는 이벤트를 플레이어에게 보냅니다
reconnect-command-spawn = 월드에 몬스터를 놓습니다
reconnect-command-hit = 플레이어나 몬스터의 HP를 깎습니다
reconnect-command-despawn = 몬스터를 제거합니다
reconnect-command-restart = 서버를 몇 틱 동안 멈춥니다
