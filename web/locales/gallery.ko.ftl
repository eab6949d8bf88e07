# The title and the first comment of each file under scenarios/, by its path. The English is in the file.

arena-crowded-fight-title = 증원군이 오는 난전
arena-crowded-fight-symptom = 열두 전사가 주고받는 수많은 타격 중 셋이 새로 온 전사에게 적중합니다.

arena-goblin-title = 새 고블린이 공격받지 않았는데 HP를 잃는다
arena-goblin-symptom = 죽은 고블린을 노린 타격이 같은 슬롯의 다음 고블린에게 적중합니다.

arena-reuse-never-title = 재사용이 없으면 버그가 숨는다
arena-reuse-never-symptom = 여전히 슬롯 번호만 저장하지만, 슬롯을 재사용하지 않아 아무 증상도 없습니다.

arena-suite-01-lands-when-due-title = 피해는 예정된 틱에 적용된다
arena-suite-01-lands-when-due-symptom = 지연이 3인 타격은 세 틱 뒤에 적중해 있습니다.

arena-suite-02-not-before-due-title = 피해는 일찍 적용되지 않는다
arena-suite-02-not-before-due-symptom = 지연이 한 틱 남은 타격은 아직 대기 중입니다.

arena-suite-03-despawned-target-title = 제거된 대상의 피해는 버려진다
arena-suite-03-despawned-target-symptom = 슬롯이 비어 있어 타격이 적중할 대상이 없습니다.

arena-suite-04-id-reused-title = 해제된 id는 재사용된다
arena-suite-04-id-reused-symptom = 다음에 생성되는 생애가 한 세대 뒤에 그 슬롯을 차지합니다.

arena-suite-05-bad-input-title = 잘못된 입력은 거부된다
arena-suite-05-bad-input-symptom = 거부된 명령은 아무것도 바꾸지 않습니다.

arena-suite-06-rerun-identical-title = 다시 실행해도 똑같다
arena-suite-06-rerun-identical-symptom = 버그를 켜도 성립합니다. 결정적이라고 해서 올바른 것은 아닙니다.

arena-suite-07-bystander-title = 다른 엔티티의 피해는 그대로 적용된다
arena-suite-07-bystander-symptom = 한 엔티티를 제거해도 다른 엔티티의 타격은 그대로입니다.

arena-suite-08-qa-1842-title = QA-1842: 다시 생성된 엔티티는 처음 HP를 유지한다
arena-suite-08-qa-1842-symptom = 그 타격은 이전 생애에 예약된 것입니다.

arena-suite-09-qa-1911-title = QA-1911: 여러 번 재사용해도 옛 타격은 적중하지 않는다
arena-suite-09-qa-1911-symptom = 타격이 기다리는 동안 슬롯의 주인이 세 번 바뀝니다.

arena-suite-10-minimum-delay-title = 최소 지연에서 생기는 낡은 타격
arena-suite-10-minimum-delay-symptom = 지연이 1이어도 그 사이에 제거와 생성이 일어날 수 있습니다.

arena-suite-11-old-and-new-title = 옛 타격과 새 타격이 같은 틱에 예정된다
arena-suite-11-old-and-new-symptom = 새 타격만 적중해야 합니다.

arena-suite-12-several-generations-title = 여러 세대의 타격이 대기 중이다
arena-suite-12-several-generations-symptom = 한 슬롯을 노린 세 타격 중 마지막 것만 현재 생애의 몫입니다.

arena-suite-13-binds-present-life-title = 재사용 뒤에 예약하면 현재 생애에 묶인다
arena-suite-13-binds-present-life-symptom = 옛 이름은 id만 담고 있어서 이제는 새 생애를 뜻합니다.

arena-sweep-cost-title = 스윕은 올바르지만 비용이 든다
arena-sweep-cost-symptom = 제거할 때마다 남의 것까지 대기 중인 타격을 모두 훑습니다.

arena-wrap-around-title = 카운터가 한 바퀴 돌면 핸들도 속는다
arena-wrap-around-symptom = 세대가 2비트이면 네 생애 전의 핸들이 다시 일치합니다.

events-dead-archer-title = 죽은 궁수의 화살은 밀어내지 못한다
events-dead-archer-symptom = 화살이 궁수의 위치를 묻지만, 궁수는 화살이 날아가는 동안 죽었습니다.

events-effect-at-origin-title = 사망 이펙트가 엉뚱한 곳에 나타난다
events-effect-at-origin-symptom = 브리지가 파괴된 오크에게 위치를 물어, 이펙트가 원점에서 시작합니다.

events-ghost-damage-title = 타격 하나가 프레임마다 다시 적중한다
events-ghost-damage-symptom = 영웅은 한 번 맞았을 뿐인데 그 뒤로 프레임마다 HP를 잃습니다.

events-growing-queue-title = 사망 큐가 늘어나기만 한다
events-growing-queue-symptom = 모든 사망이 큐에 들어가지만 아무도 꺼내지 않습니다.

events-late-effect-title = 일부 사망 이펙트가 한 프레임 늦게 시작한다
events-late-effect-symptom = 브리지가 시뮬레이션보다 먼저 실행되면 그 프레임의 사망을 놓칩니다.

events-lost-death-title = 적이 이펙트 없이 죽고 집계되지도 않는다
events-lost-death-symptom = 사망 이벤트가 오크에 보관되어 오크와 함께 파괴됩니다.

events-order-of-pushes-title = 같은 세 타격이 서로 다른 곳으로 밀어낸다
events-order-of-pushes-symptom = 타격이 차례로 밀어내므로 허수아비의 최종 위치가 버퍼 순서에 좌우됩니다.

events-seven-deaths-title = 일곱 사망이 정확히 한 번씩 집계된다
events-seven-deaths-symptom = 카운터가 정확히 7만큼 오른 뒤 멈춥니다.

events-six-orders-title = 세 타격, 여섯 순서, 한 결과
events-six-orders-symptom = 가장 강한 타격만 밀어내므로 여섯 가지 버퍼 순서가 모두 같은 곳에서 끝납니다.

events-ten-thousand-title = 공격자가 10,000이어도 빠지거나 겹치는 타격이 없다
events-ten-thousand-symptom = 박쥐 만 마리가 병렬 쓰기 작업으로 한꺼번에 공격하고, 타격은 한 번씩만 집계됩니다.

events-unfinished-writers-title = 일제 공격의 일부만 제때 적중한다
events-unfinished-writers-symptom = 쓰기 작업이 아직 진행 중인데 피해 시스템이 영웅의 버퍼를 읽습니다.

reconnect-early-input-title = 플레이어가 월드를 보기도 전에 움직인다
reconnect-early-input-symptom = 옛 화면을 보고 고른 입력이 스냅숏 수신 확인보다 먼저 적용됩니다.

reconnect-forgotten-title = 재시작 뒤에 정상적인 재접속이 거부된다
reconnect-forgotten-symptom = 서버가 세션을 잃은 채 돌아와서 유효한 허가증도 소용이 없습니다.

reconnect-ghosts-title = 돌아온 플레이어가 옛 HP와 유령을 본다
reconnect-ghosts-symptom = 재접속한 클라이언트는 HP가 옛 값이고, 죽은 늑대는 보면서 곰은 보지 못합니다.

reconnect-good-resume-title = 제대로 이루어지는 재접속
reconnect-good-resume-symptom = 제대로 재접속한 클라이언트는 서버와 같은 것을 보고, 놓친 이벤트도 없습니다.

reconnect-grant-checks-title = 허가증이 거부되는 네 가지 경우
reconnect-grant-checks-symptom = 허가증의 플레이어, 경기, 만료, 세대를 하나씩 따로 검사합니다.

reconnect-last-tick-title = 유예의 마지막 틱과 한 틱 늦은 경우
reconnect-last-tick-symptom = 기한에 맞춰 도착한 재접속은 성공하고, 한 틱 늦으면 실패합니다.

reconnect-late-close-title = 플레이어가 돌아오자마자 쫓겨난다
reconnect-late-close-symptom = 옛 연결의 종료 알림이 새 연결을 끊습니다.

reconnect-late-input-title = 키를 누르지 않았는데 플레이어가 움직인다
reconnect-late-input-symptom = 옛 연결로 보낸 입력이 새 연결의 플레이어를 움직입니다.

reconnect-lost-seat-title = 잠깐 끊겼을 뿐인데 자리를 잃는다
reconnect-lost-seat-symptom = 두 틱 동안 끊긴 플레이어가 삭제되고, 새 참가자가 그 자리를 차지합니다.

reconnect-replayed-grant-title = 제삼자가 플레이어의 세션을 가로챈다
reconnect-replayed-grant-symptom = 이미 쓴 허가증의 복사본이 진짜 플레이어를 쫓아냅니다.

reconnect-slow-clock-title = 떠난 플레이어가 자리를 너무 오래 차지한다
reconnect-slow-clock-symptom = 시계가 느린 클라이언트가 유예를 두 배로 받습니다.

rooms-by-accident-title = 문이 겹치지만 두 방향에서만 그렇다
rooms-by-accident-symptom = 위나 왼쪽으로 가면 문이 하나, 아래나 오른쪽으로 가면 둘 생깁니다.

rooms-five-bugs-title = 버그 다섯 개를 하나씩 고치기
rooms-five-bugs-symptom = 위에서부터 하나씩 고칠 때마다 한 가지가 해결되고 남은 문제가 드러납니다.

rooms-room-behind-title = 건너편 벽이 빠지고 문이 겹친다
rooms-room-behind-symptom = 경계가 뒤쪽 방으로 가고, 그 방은 자기 면을 비워 둡니다.

rooms-same-index-title = 공유한 문이 또 생성된다
rooms-same-index-symptom = 다음 방이 문을 받지만 엉뚱한 면에 저장합니다.

rooms-tree-neighbours-title = 맞닿은 두 방 사이가 벽으로 막힌다
rooms-tree-neighbours-symptom = 경로가 첫 방 옆으로 돌아오지만 두 방을 잇는 문이 없습니다.

rooms-whole-map-title = 어떤 시드로도 올바른 방 40개짜리 맵
rooms-whole-map-symptom = 시드가 무엇이든 각 면에는 경계가 정확히 하나씩 생깁니다.

rooms-wrong-side-title = 문을 열어도 아무것도 없다
rooms-wrong-side-symptom = 문이 이어져야 할 방에서 90도 돌아간 곳에 서 있습니다.

stairs-dead-arrival-title = 때릴 수 없는 몬스터가 길을 막는다
stairs-dead-arrival-symptom = 위층에서 죽은 늑대가 아래층에 나타나, 움직이지도 않고 공격할 수도 없습니다.

stairs-followers-title = 추격자는 빠른 순서대로 하나씩 도착한다
stairs-followers-symptom = 몬스터 셋이 계단이 빌 때마다 하나씩 플레이어를 따라 내려옵니다.

stairs-one-message-title = 메시지 하나에 원인이 셋이다
stairs-one-message-symptom = 로그에 “길이 막혔습니다.”가 세 번 나오는데, 매번 다른 분기가 출력합니다.

stairs-purge-title = 또 다른 해법: 죽을 때 목록에서 뺀다
stairs-purge-symptom = 죽은 몬스터를 곧바로 도착 목록에서 빼므로 나중에 검사할 것이 없습니다.

traces-dead-entry-title = 아무도 없는데 용암이 끓는다
traces-dead-entry-symptom = 슬라임이 용암 안에서 죽은 뒤, 모두 떠났는데도 용암이 계속 끓습니다.

traces-rollback-title = 롤백 뒤 카메라가 엉뚱한 것을 따라간다
traces-rollback-symptom = 늦게 온 패킷이 화염구를 취소하자, 그것을 따라가던 카메라가 늑대를 흔듭니다.

traces-hecs-index-title = 포탑이 주민을 쏜다
traces-hecs-index-symptom = 포탑이 약탈자를 죽인 뒤, 겨눈 적 없는 주민을 쏩니다.

traces-object-pool-title = 새 적이 나타나자마자 다친다
traces-object-pool-symptom = 아무도 폭격기를 쏘지 않았는데, 생성된 지 한 프레임 만에 HP 40을 잃습니다.

traces-waiting-list-title = 죽은 오크가 되문다
traces-waiting-list-symptom = 영웅이 4턴에 오크를 죽이고, 같은 턴에 그 오크에게 물립니다.

programs-python-goblin-title = 고블린 (Python)
programs-python-goblin-symptom = 아무도 Goblin-B를 공격하지 않았는데 HP가 65로 끝납니다. 타격의 대상을 따라가며 이유를 찾아보십시오.

programs-python-goblin-fixed-title = 고친 고블린 (Python)
programs-python-goblin-fixed-symptom = 타격이 세대가 담긴 핸들을 보관하므로, 대상이 사라지면 버려집니다.

programs-csharp-goblin-title = 고블린 (C#)
programs-csharp-goblin-symptom = 아무도 Goblin-B를 공격하지 않았는데 HP가 65로 끝납니다. 타격의 대상을 따라가며 이유를 찾아보십시오.

programs-csharp-goblin-fixed-title = 고친 고블린 (C#)
programs-csharp-goblin-fixed-symptom = 타격이 세대가 담긴 핸들을 보관하므로, 대상이 사라지면 버려집니다.
