events-title = 이벤트
events-summary = 보관하는 곳 때문에 이벤트가 사라지거나, 반복되거나, 늦어집니다.

events-switch-clear-buffer = 타격을 합산한 뒤 타격 버퍼를 비울지 여부.
events-switch-deaths = 사망 이벤트를 두는 곳: 월드의 큐, 또는 죽은 엔티티의 버퍼.
events-switch-drain-queue = 브리지가 사망 큐에서 이벤트를 꺼낼지 여부.
events-switch-death-position = 사망 이벤트가 담는 것: 위치의 복사본, 또는 엔티티에 대한 참조.
events-switch-hit-source = 타격이 담는 것: 공격자 위치의 복사본, 또는 공격자에 대한 참조.
events-switch-bridge = 브리지가 실행되는 때: 항상 시뮬레이션 뒤, 또는 우연에 따라 앞이나 뒤.
events-switch-complete-writers = 피해 시스템이 읽기 전에 병렬 쓰기 작업을 기다릴지 여부.
events-switch-knockback = 밀어내는 타격: 가장 강한 것 한 번, 또는 버퍼 순서대로 전부.

events-command-player = 병렬 쓰기 작업으로 타격을 받는 플레이어를 생성합니다
events-command-spawn = 적 하나를 생성합니다
events-command-crowd = 한 이름으로 적을 여럿 생성합니다
events-command-attack = 공격자마다 타격을 하나씩 날립니다
events-command-kill = 엔티티를 죽은 것으로 표시합니다
events-command-move = 엔티티를 다른 곳으로 옮깁니다
events-command-counter = 사망 카운터를 설정합니다
