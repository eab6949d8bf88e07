arena-title = 아레나
arena-summary = 지연된 타격이 슬롯의 다음 주인에게 적중합니다.

arena-switch-target = 대기 중인 타격이 저장하는 것: 핸들, 슬롯 번호만, 또는 슬롯 번호와 제거할 때마다의 스윕.
arena-switch-reuse = 다음에 생성되는 생애가 차지할 빈 슬롯.
arena-switch-generation-bits = 슬롯별 세대 카운터의 비트 수. 작으면 한 바퀴 돌아 처음 값이 됩니다.
arena-switch-capacity = 슬롯의 개수.

arena-command-spawn = 빈 슬롯에서 생애를 시작합니다
arena-command-despawn = 생애를 끝내고 슬롯을 비웁니다
arena-command-damage = 나중에 적중할 타격을 예약합니다
