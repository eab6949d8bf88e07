## notes.rs

arena-free-list = 빈 슬롯 목록
arena-scanned = 훑어본 타격 수
arena-full = 아레나가 가득 찼습니다
arena-empty-slot = 슬롯 { $id }이(가) 비어 있습니다
arena-unknown-slot = 아레나에 슬롯 { $id }이(가) 없습니다
arena-handle = { $id } · { $generation }세대
arena-log-spawn = T{ $now } 생성 { $id } { $label } { $generation }세대, hp { $hp }
arena-log-despawn = T{ $now } 제거 { $id } { $label }
arena-empty = 비어 있음
arena-pending = 대기 목록
arena-hit = 피해 { $amount }
arena-log-schedule = T{ $now } 피해 예약 { $hit }, 대상 { $id }, T{ $due } 예정
arena-return-none = None 반환
arena-has-victim = 맞을 대상을 찾았는가?
arena-log-apply = T{ $now } 피해 적용 { $hit }, 대상 { $id } { $label }, hp { $before } → { $hp }
arena-drop-stale = { $id }은(는) { $held }세대가 아니라 { $current }세대
arena-drop-empty = { $id }이(가) 비어 있음
arena-log-sweep = T{ $now } 스윕 { $id }, { $scanned }개를 훑고 { $removed }개를 지움
arena-drop-swept = { $id }과(와) 함께 지워짐
arena-log-drop = T{ $now } 피해 버림 { $hit }, { $reason }
