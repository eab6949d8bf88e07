## Joining sentences

with-changes = { $said }: { $changes }.
joined = { $first }{ $second }
without-changes = { $said }.

## The sentence above the panels

say-start = 아직 아무 일도 일어나지 않았습니다. 한 단계 앞으로 가서 시작하십시오.
say-declare-container = { $container }의 규칙이 선언됩니다.
say-declare-slots = { $count ->
    [1] 슬롯이 1개 있고, 비어 있습니다.
   *[other] 슬롯이 { $count }개 있고, 모두 비어 있습니다.
}
say-declare-watch = 지금부터 { $path }의 값을 지켜봅니다.
say-declare-space = { $space } 공간이 선언됩니다.
say-declare-default-space = 기본 공간이 선언됩니다.
say-tick = 시계가 T{ $tick }(으)로 넘어갑니다.
say-spawn = { $life }이(가) 슬롯 { $slot }에 생성됩니다.
say-spawn-reuse = { $life }이(가) 전에 { $earlier }이(가) 쓰던 슬롯 { $slot }을(를) 차지합니다.
say-despawn = { $life }이(가) 제거되어 슬롯 { $slot }을(를) 떠납니다.
say-despawn-held = { $life }이(가) 제거되어 슬롯 { $slot }을(를) 떠나지만, “{ $item }”은(는) 여전히 이 생애를 가리킵니다.
say-spawn-plain = { $life }이(가) 생성됩니다.
say-despawn-plain = { $life }이(가) 제거됩니다.
say-despawn-held-plain = { $life }이(가) 제거되지만, “{ $item }”은(는) 여전히 이 생애를 가리킵니다.
say-resume = { $life }의 생애가 이어지고, 이를 가리키는 참조는 유효합니다.
say-request = { $life }의 제거가 요청됩니다. 실제로 제거될 때까지는 살아 있습니다.
say-rewind = 게임이 T{ $tick }(으)로 되감깁니다. 그 틱이 시작된 뒤의 일은 모두 취소됩니다.
say-rewind-ignored = 돌아갈 T{ $tick }이(가) 없어서 이 되감기는 무시됩니다.
say-despawn-all-not-yet = 공간 전체의 제거가 실행되지 않아, 여기서는 어떤 생애도 끝나지 않습니다.
say-despawn-all = 이 공간의 모든 생애가 한꺼번에 끝납니다.
say-hold = “{ $item }”이(가) 저장됩니다
say-hold-for = { $life }을(를) 대상으로 “{ $item }”이(가) 저장됩니다
say-hold-in = { $container }에 { $said }
say-hold-due = { $said }(T{ $due } 예정)
say-hold-value = { $said }. 간직하는 것은 { $value }입니다.
say-take = “{ $item }”을(를) 꺼냅니다.
say-take-live = “{ $item }”을(를) 꺼냅니다. 대상인 { $life }은(는) 아직 있습니다.
say-take-gone = “{ $item }”을(를) 꺼냅니다. 대상인 { $life }은(는) 이미 사라졌습니다.
say-take-replaced = “{ $item }”의 대상은 { $life }(이)지만, 지금 슬롯 { $slot }에는 { $now }이(가) 있습니다.
say-use = “{ $item }”이(가) { $life }에 도달합니다
say-use-direct = { $life }이(가) 직접 사용됩니다
say-change = { $life }의 값이 바뀝니다
say-use-data = “{ $item }”이(가) 사용됩니다.
say-use-failed = “{ $item }”을(를) 따라가다 실패합니다.
say-use-failed-direct = { $life }을(를) 사용하려다 실패합니다.
say-skip-direct = 프로그램이 { $life }을(를) 검사만 하고 건드리지 않습니다.
say-skip = “{ $item }”이(가) 검사 후 버려집니다.
say-skip-stale = 대상인 { $life }이(가) 사라졌으므로 “{ $item }”은(는) 아무도 건드리지 않고 버려집니다.
say-release = 프로그램이 “{ $item }”의 처리를 마쳤습니다.
say-release-all = { $container }을(를) 비웁니다.
say-release-owned = { $container }에서 한 소유자의 항목을 모두 지웁니다.
say-unknown-reference = 이 이벤트는 저장된 적 없는 참조를 가리킵니다.
say-check = “{ $name }” 규칙이 지켜집니다.
say-call = { $call }이(가) 호출됩니다.
say-call-from = { $caller }이(가) { $call }을(를) 호출합니다.
say-return = { $function }이(가) 반환합니다.
say-return-value = { $function }이(가) { $value }을(를) 반환합니다.
say-done = { $function }이(가) 끝났습니다. { $gist }
say-stray-return = 호출 없는 반환입니다.
say-value = { $name }은(는) 이제 { $value }입니다.
say-read = { $path }을(를) 읽습니다. 값은 { $value }입니다.
say-switch = { $place }에서 { $setting } 설정이 적용됩니다.
say-write = { $path }이(가) { $value }이(가) 됩니다.
say-list-insert = { $item }이(가) { $list }에 들어갑니다.
say-list-remove = { $item }이(가) { $list }에서 빠집니다.
say-branch = 코드가 “{ $test }” 하고 물어 { $values }을(를) 확인합니다. 결과: { $taken }.
say-branch-in = { $function }이(가) “{ $test }” 하고 물어 { $values }을(를) 확인합니다. 결과: { $taken }.
say-command = { $line }번째 줄을 실행합니다: { $text }
say-refused = { $line }번째 줄이 거부됩니다: { $reason }.
say-expect-ok = { $text }이(가) 성립합니다.
say-expect-failed = { $text }이(가) 실패합니다. 실제 값은 { $actual }입니다.
say-line = { $place }이(가) 실행됩니다
say-collected = 더는 참조하는 곳이 없어서 { $life }이(가) 수거됩니다.
say-unloaded = { $life }이(가) 언로드됩니다.
say-excused = 낡은 참조로 { $life }에 접근하지만 결함으로 보지 않습니다: { $reason }.
excuse-pool = 풀 자신의 참조입니다
excuse-tested = 읽은 값이 조건 검사에만 쓰입니다
excuse-checked = 코드가 죽었는지 확인합니다
excuse-same-tick = 죽은 바로 그 틱입니다
say-log = 로그 출력: { $text }

## Value flow

fact-read = 읽기: { $path } = { $value }
fact-write = 쓰기: { $path } = { $value }
fact-list-insert = { $list }에 { $item } 추가
fact-list-remove = { $list }에서 { $item } 꺼냄
fact-branch = { $test } { $values } → { $taken }
fact-value = { $value } 만듦
fact-spawn = { $life } 저장
fact-despawn = { $life } 지움
fact-hold = “{ $item }” 저장
fact-set = { $life } 변경: { $changes }
fact-check-failed = “{ $name }” 규칙 위반
fact-return = { $value } 반환
store-plain = 저장됨
store-in = { $container }에 저장됨
store-for = { $said }, 대상: { $life }
subject-item = { $item }
subject-item-for = { $life }에 대한 { $item }
subject-value = { $value }
subject-spawn = { $life } 생성
subject-despawn = { $life } 제거
subject-call = { $function } 호출
subject-event = { $step }단계

fate-pending = 대기 중
fate-doomed = 대상 사라짐
fate-applied = 적용됨
fate-released = 해제됨
fate-dropped = 버려짐
