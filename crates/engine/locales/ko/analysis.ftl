## Findings

kind-wrong-space = 엉뚱한 공간
kind-wrong-occupant = 엉뚱한 생애
kind-use-after-despawn = 제거 후 사용
kind-double-despawn = 두 번 제거
kind-id-collision = id 충돌
kind-used-twice = 두 번 사용
kind-lost-entry = 유실
kind-not-drained = 비워지지 않음
kind-failed-check = 규칙 위반
kind-inherited-state = 물려받은 상태
kind-failed-use = 사용 실패
kind-fired-early = 이른 실행
kind-held-twice = 두 번 저장
kind-missed-turn = 건너뛴 차례
kind-dead-entry = 죽은 항목
kind-stale-reference = 낡은 참조
kind-stored-dead = 죽은 대상 저장
kind-requested-twice = 두 번 요청
kind-lost-field = 필드 유실
kind-use-before-spawn = 생성 전 사용

space-default = 기본 공간
space-named = { $name } 공간
finding-wrong-space = “{ $item }”은(는) { $home }에 저장되었지만 { $space }에서 사용되었습니다.
finding-wrong-occupant = “{ $item }”의 대상은 { $meant }(이)지만, 나중에 슬롯 { $slot }을(를) 차지한 { $life }에 도달했습니다.
finding-wrong-occupant-despawn = “{ $item }”의 대상은 { $meant }(이)지만, 나중에 슬롯 { $slot }을(를) 차지한 { $life }을(를) 제거했습니다.
finding-wrong-occupant-elsewhere = “{ $item }”의 대상은 { $meant }(이)지만, 슬롯 { $slot }의 { $life }에 도달했습니다.
finding-use-after-despawn = { $life }이(가) 제거된 뒤에 사용되었습니다.
finding-use-after-despawn-via = “{ $item }”이(가) 이미 제거된 { $life }에 도달했습니다.
finding-use-after-despawn-failed = { $life }이(가) 이미 제거되어 사용에 실패했습니다.
finding-double-despawn = { $life }이(가) 두 번 제거되었습니다.
finding-id-collision = { $life }이(가) 아직 있는 슬롯 { $slot }에 { $newcomer }이(가) 생성되었습니다.
finding-used-twice = { $container }의 항목은 한 번만 써야 하는데, “{ $item }”이(가) 이후의 틱에 다시 사용되었습니다.
finding-lost-entry = “{ $item }”이(가) 전달되지 못한 채 { $container }에서 사라졌습니다.
finding-lost-entry-owner = “{ $item }”은(는) 전달되지 못했습니다. 소유자인 { $life }과(와) 함께 { $container }에서 사라졌습니다.
finding-not-drained = { $container }이(가) 비워지지 않습니다. “{ $item }”이(가) { $most }틱 넘게 남아 있습니다.
finding-failed-check = “{ $name }” 규칙이 깨졌습니다.
finding-failed-check-detail = “{ $name }” 규칙이 깨졌습니다. { $detail }.
finding-wrong-occupant-other = “{ $item }”의 대상은 { $meant }(이)지만, { $life }에 도달했습니다.
finding-use-after-despawn-undone = 되감기로 생성이 취소된 { $life }이(가) 사용되었습니다.
finding-double-despawn-undone = 되감기로 생성이 취소된 { $life }을(를) 제거하려 했습니다.
finding-double-despawn-failed = { $life }이(가) 이미 제거되어 다시 제거하는 데 실패했습니다.
finding-failed-use = { $life }을(를) 사용하다 실패했습니다.
finding-failed-use-early = { $life }이(가) 생성되기 전에 사용하다 실패했습니다.
finding-failed-use-despawn = { $life }을(를) 제거하다 실패했습니다.
finding-failed-use-item = “{ $item }”을(를) 따라가다 실패했습니다.
finding-failed-use-reported = 프로그램이 사용 실패를 보고했습니다: { $detail }.
finding-failed-use-unknown = 사용에 실패했지만, 대상이 무엇인지는 트레이스에 없습니다.
finding-fired-early = “{ $item }”은(는) T{ $due }에 예정되어 있었는데 T{ $tick }에 실행되었습니다.
finding-held-twice = { $container }에 { $life }을(를) 가리키는 같은 항목이 이미 있는데 “{ $item }”이(가) 또 저장되었습니다.
finding-missed-turn = “{ $item }”이(가) 차례를 놓쳤습니다. 한 틱 내내 { $container }에 있었지만 사용되지 않았습니다.
finding-missed-turn-for = { $life }이(가) 차례를 놓쳤습니다. “{ $item }”이(가) 한 틱 내내 { $container }에 있었지만 사용되지 않았습니다.
finding-dead-entry = { $life }의 생애가 끝나고 { $most }틱이 넘었는데 “{ $item }”이(가) 아직 { $container }에 있습니다.
finding-stale-reference = { $life }의 생애가 끝나고 { $most }틱이 넘었는데 “{ $item }”이(가) 아직 이를 가리킵니다.
finding-stored-dead = 이미 끝난 { $life }을(를) 대상으로 “{ $item }”이(가) 저장되었습니다.
finding-requested-twice = { $life }의 제거가 두 번 요청되었습니다.
finding-lost-field = { $life }이(가) 전에 있던 { $field } 없이 돌아왔습니다.
finding-use-before-spawn = { $life }이(가) 아직 생성되지 않아 “{ $item }”이(가) 버려졌고, 생성된 뒤 { $most }틱 동안에도 도달하지 못했습니다.
finding-inherited-state = { $life }이(가) 슬롯 { $slot }의 이전 생애가 남긴 { $field }을(를) 읽었습니다.

coverage = 생애 { $lives }개, 저장된 참조 { $references }개, 사용 { $uses }건{ $checks ->
    [0] {""}
   *[other] , 프로그램 자체 검사 { $checks }건
}을 확인했습니다.
coverage-dead = 생애 { $lives }개, 저장된 참조 { $references }개, 죽음 { $deaths }건을 지켜보았습니다.
coverage-no-deaths = 죽은 것이 없어서 낡은 참조가 생길 수 없었습니다. 무언가 죽을 때까지 플레이하거나, `--dies` 또는 `--dead`로 죽는 방법을 알려 주십시오.
coverage-dropped = 항목 { $count }개는 검사 후 버려졌습니다.
coverage-dropped-uses = 사용 { $count }건은 검사 후 버려졌습니다.
coverage-no-holds = 생애를 가리키는 `hold`가 없어서, 이 트레이스로는 엉뚱한 생애에 도달하는 문제를 찾을 수 없습니다. id를 저장하는 곳에 `hold`를, 따라가는 곳에 `use`를 기록하십시오.
coverage-no-uses = 참조를 따라가는 일이 없어서, 이 트레이스로는 엉뚱한 생애에 도달하는 문제를 찾을 수 없습니다. 저장된 id를 따라가는 곳에 `ref`가 있는 `use`를 기록하십시오.
coverage-no-despawns = 끝나는 생애가 없어서 낡은 참조가 생길 수 없습니다. 객체를 파괴하거나 풀에 돌려주는 곳에 `despawn`을 기록하십시오.

## Clauses of a story

story-stored = T{ $tick }에 “{ $item }”이(가) 저장되었습니다
story-stored-for = T{ $tick }에 { $life }을(를) 대상으로 “{ $item }”이(가) 저장되었습니다
story-kept = T{ $tick }에 “{ $item }”이(가) 계속 보관되었습니다
story-copied = T{ $tick }에 “{ $item }”이(가) “{ $source }”에서 복사되었습니다
story-stored-in = { $said }(위치: { $container }).
story-spawned = T{ $tick }에 { $life }이(가) 슬롯 { $slot }에 생성되었습니다.
story-already-there = { $life }은(는) 기록이 시작되기 전부터 있었고, T{ $tick }에 처음 나타났습니다.
story-despawned = T{ $tick }에 { $life }이(가) 제거되었습니다.
story-collected = T{ $tick }에 { $life }이(가) 수거되었습니다.
story-unloaded = T{ $tick }에 { $life }이(가) 언로드되었습니다.
story-on-thread = { $said } (스레드 { $thread })
story-inferred = { $said } (추정)
story-displaced = T{ $tick }에 { $life }이(가) 새로 생성된 생애에 슬롯을 빼앗겼습니다.
story-took-slot = T{ $tick }에 { $life }이(가){ $between ->
    [0] {""}
   *[other] {" "}다른 생애 { $between }개에 이어
} 슬롯 { $slot }을(를) 차지했습니다
story-generation-changed = { $said }: 세대 { $old } → { $new }
story-generation-same = { $said }: 세대는 또다시 { $new }
story-reached = T{ $tick }에 “{ $item }”이(가) { $life }에 도달했습니다
story-in-space = { $space }에서: { $said }
story-used-direct = T{ $tick }에 { $life }이(가) 사용되었습니다
story-used-data = T{ $tick }에 “{ $item }”이(가) 사용되었습니다
story-skipped = T{ $tick }에 “{ $item }”이(가) 검사 후 버려졌습니다
story-failed = T{ $tick }에 “{ $item }”을(를) 따라가다 실패했습니다
story-failed-direct = T{ $tick }에 { $life }을(를) 사용하다 실패했습니다
story-despawned-via = T{ $tick }에 “{ $item }”이(가) { $life }을(를) 제거했습니다
story-despawned-again = T{ $tick }에 { $life }이(가) 또 제거되었습니다
story-died-with-owner = T{ $tick }에 소유자인 { $life }이(가) 제거되면서 “{ $item }”도 함께 사라졌습니다.
story-released-unused = T{ $tick }에 “{ $item }”이(가) 사용되지 않은 채 해제되었습니다.
story-still-waiting = T{ $tick }에도{ $count ->
    [1] {""}
   *[other] {" "}항목 { $count }개 중 하나로
} 그대로 남아 있었습니다.
story-check-failed = T{ $tick }에 검사가 실패했습니다.
story-left-behind = T{ $tick }에 { $life }이(가) { $field }을(를) { $value }(으)로 설정했습니다.
story-inherited = T{ $tick }에 { $life }이(가) { $field }을(를) 읽었을 때도 값은 그대로 { $value }입니다.
story-spawned-plain = T{ $tick }에 { $life }이(가) 생성되었습니다.
story-spawned-later = { $life }은(는) 그 뒤인 T{ $tick }에야 생성되었습니다.
story-stored-late = 그때 { $life }은(는) 이미 끝난 뒤였으므로, 같은 id의 다음 생애를 가리키려던 것일 수 있습니다.
story-replaced = T{ $tick }에 { $life }이(가) 새로 생성된 생애로 교체되었습니다.
story-came-back = T{ $tick }에 같은 id의 { $life }이(가) 돌아왔습니다.
story-requested = T{ $tick }에 { $life }의 제거가 요청되었습니다.
story-requested-direct = T{ $tick }에 { $life }의 제거가 요청되었습니다
story-requested-via = T{ $tick }에 “{ $item }”이(가) { $life }의 제거를 요청했습니다
story-despawn-failed = T{ $tick }에 { $life }을(를) 제거하다 실패했습니다
story-failed-unknown = T{ $tick }에 사용에 실패했습니다
story-thrown = { $said }: { $detail }.
story-due = 예정된 시각은 T{ $due }입니다.
story-both-reach = 이제 두 항목 모두 { $life }에 도달합니다.
story-last-turn = “{ $item }”의 마지막 차례는 T{ $tick }입니다.
story-no-turn = T{ $tick } 직전의 틱은 “{ $item }”이(가) 사용되지 않은 채 지나갔습니다.
story-still-stored = T{ $tick }에도 “{ $item }”은(는) 해제되지 않았습니다.
story-resumed-without = T{ $tick }에 { $life }이(가) { $field } 값 없이 재개되었습니다.
story-skipped-early = T{ $tick }에 “{ $item }”이(가) 검사 후 버려졌습니다.
story-not-retried = T{ $tick }까지도 “{ $item }”은(는) 한 번도 제대로 사용되지 않았습니다.
story-spawn-undone = T{ $tick }(으)로 되감으면서 { $life }의 시작이 취소되었습니다.
story-hold-undone = T{ $tick }(으)로 되감으면서 “{ $item }”의 저장이 취소되었습니다.
story-undone = 이 일이 일어난 틱은 나중에 T{ $tick }(으)로 되감으면서 취소되었습니다.
story-switch = T{ $tick }에 { $setting } 설정이 적용되었습니다.
story-branch = 코드가 “{ $test }” 하고 물어 { $values }을(를) 확인했습니다. 결과: { $taken }.

## Answers to "why"

why-not-yet = 이 단계에서는 아직 일어나지 않은 일입니다.
why-field-unset = { $life }의 { $field }에는 아직 값이 없습니다.
why-field-spawned = { $life }의 값이 { $value }인 것은 T{ $tick }에 그렇게 생성된 뒤로 아무도 바꾸지 않았기 때문입니다.
why-field-item = { $life }의 값이 { $value }인 것은 T{ $tick }에 “{ $item }”이(가) 도달했기 때문입니다.
why-field-function = { $life }의 값이 { $value }인 것은 T{ $tick }에 { $function }이(가) 그렇게 썼기 때문입니다.
why-field-written = { $life }의 값이 { $value }인 것은 T{ $tick }에 그렇게 쓰였기 때문입니다.
why-history = { $life }의 { $field }에는 지금까지 값이 { $count }번 쓰였습니다.
why-history-write = T{ $tick }: { $value }, { $by }.
by-spawn = 생성될 때
by-item = “{ $item }”이(가) 씀
by-function = { $function }이(가) 씀
by-direct = 직접 씀
why-item-doomed = { $life }이(가) 사라졌으므로 “{ $item }”은(는) 이제 대상에 도달할 수 없습니다.
why-item-stale = 그때는 { $life }이(가) 이미 사라져서 “{ $item }”이(가) 적용되지 않았습니다.
why-item-dropped = “{ $item }”은(는) 프로그램이 버려서 적용되지 않았습니다.
why-item-applied = “{ $item }”은(는) 의도대로 사용되었습니다.
why-item-not-due = “{ $item }”은(는) T{ $due }에 예정되어 있어 아직 적용되지 않았습니다.
why-item-released = “{ $item }”은(는) 해제되었습니다.
why-item-sound = “{ $item }”은(는) 아직 저장되어 있고 대상도 살아 있습니다. 살아 있는 대상의 사용은 기록되지 않습니다.
why-item-waiting = “{ $item }”은(는) 아직 아무도 사용하지 않아 적용되지 않았습니다.
why-log-function-at = “{ $text }”은(는) { $place }에서 { $function }이(가) 출력했습니다.
why-log-from = “{ $text }”은(는) { $source }에서 나왔습니다.
why-log-unknown = 어느 코드가 “{ $text }”을(를) 출력했는지 트레이스에 없습니다. 이벤트에 `at`을 넣으십시오.
why-life-alive = { $life }은(는) 슬롯 { $slot }에 살아 있습니다.
why-life-ended = { $life }의 생애는 끝났습니다. 슬롯 { $slot }에 있었습니다.
why-life-alive-plain = { $life }은(는) 살아 있습니다.
why-life-ended-plain = { $life }의 생애는 끝났습니다.
why-life-unseen = { $life }은(는) 언급만 되었고, 아직 생성되거나 사용되지 않았습니다.
why-holders = { $count ->
    [0] 지금 { $life }을(를) 가리키는 참조는 없습니다.
   *[other] 지금 { $life }을(를) 가리키는 참조가 { $count }개 저장되어 있습니다.
}
why-holders-ended = { $count ->
    [0] { $life }의 생애는 끝났고, 이를 가리키는 참조도 더는 없습니다.
   *[other] { $life }의 생애는 끝났지만, 이를 가리키는 참조가 아직 { $count }개 저장되어 있습니다.
}

## Compare

cell-slot = { $life }: 슬롯
cell-field = { $life }: { $field }
cell-container = { $container }의 항목 수
cell-state = { $path }

## Notices about a recording

notice-unknown-references = 이벤트 { $count }개가 어떤 `hold`도 저장하지 않은 참조를 가리킵니다.
notice-stray-returns = `return` 이벤트 { $count }개에 맞는 `call`이 없습니다.
notice-rewinds = 틱 번호가 { $count }번 뒤로 돌아갑니다. 이벤트는 파일의 순서를 따르고, 경과 시간은 계속 셉니다. 롤백이라면 찾은 문제가 실제 문제가 아닐 수 있으니, 게임이 틱을 복원하는 곳에 `to`가 있는 `rewind`를 기록하십시오.
notice-ignored-rewinds = `rewind` { $count }개를 무시했습니다(처음은 { $line }번째 줄). 그 번호의 `tick`이 남아 있지 않거나 너무 오래전입니다. 이후의 문제는 실제 문제가 아닐 수 있습니다.
notice-unknown-rule = { $line }번째 줄의 `declare`에 있는 { $rule }은(는) 알 수 없는 규칙이어서 확인하지 않았습니다{ $more ->
    [0] {""}
   *[other] (뒤에도 같은 경우가 { $more }건 있습니다)
}.
notice-defined-again = 앞의 것과 어긋나는 `frame` 또는 `source` { $count }개를 무시했습니다. 일부 호출 스택이나 소스 줄이 틀릴 수 있습니다.
notice-unchecked-rule = 이 트레이스에는 끝난 생애의 사용만 기록되어 있어서, { $container } 등의 `deliver`와 `every_tick`은 확인하지 않았습니다.
notice-later-headers = `trace` 헤더가 { $count }개 더 있습니다(처음은 { $line }번째 줄). 여러 실행을 한 파일에 기록했다면, 실행 사이에 걸친 문제는 실제 문제가 아닙니다.
notice-misspelt-rule = 규칙은 { $declared }에 선언되었는데, 이벤트에는 { $used }(이)라고 적혀 있습니다. 이름은 정확히 같아야 합니다.
notice-inherited-space = { $line }번째 줄의 `hold`에 `space`가 없어서, 앞서 { $name } 참조를 저장한 공간 { $space }에 속합니다{ $more ->
    [0] {""}
   *[other] (뒤에도 같은 경우가 { $more }건 있습니다)
}. 그 id가 다른 공간의 것이라면 문제를 놓칠 수 있으니, 공간마다 다른 이름을 쓰십시오.
notice-forgotten = 트레이스가 너무 길어 전부 기억할 수 없으므로, { $line }번째 줄 전에 끝난 생애와 해제된 참조는 읽는 도중에 잊었습니다. 한참 뒤에 이를 사용하면 놓치거나, 알 수 없는 참조로 셀 수 있습니다.
notice-unlisted = 트레이스가 너무 길어, 문제 { $count }건은 개수만 세고 목록에는 넣지 않았습니다.
notice-log-forgotten = { $line }번째 줄 전의 로그와 통과한 기대는 목록에 넣지 않았습니다.

## Cutting a trace

cut-no-finding = { $number }번 문제는 없습니다. 이 트레이스의 문제는 { $count }건입니다.
cut-no-ticks = 틱 { $from }부터 { $to }까지에는 이벤트가 없습니다. 트레이스는 틱 { $last }에서 끝납니다.
cut-differs = 잘라 낸 트레이스는 문제 { $count }건을 전체 트레이스와 다르게 설명합니다. 일부 생애와 항목을 뺐으므로 개수가 다를 수 있습니다.
