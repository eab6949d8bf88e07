## Mistakes in a lesson file

lesson-no-version = 레슨은 `@lesson 2` 줄로 시작합니다.
lesson-other-version = 이 레슨의 형식은 { $found }인데, 이 Tickscope는 형식 1과 2를 읽습니다.
lesson-no-title = 레슨에 제목이 없습니다. 첫 페이지 앞에 `# 나의 레슨` 같은 줄을 넣으십시오.
lesson-no-page = 레슨에 `@page`가 없습니다.
lesson-not-a-number = 정수가 아닙니다: { $found }
lesson-unknown-word = 여기서는 쓸 수 없는 말입니다: { $found }. 다음 중 하나를 쓰십시오: { $words }.
lesson-missing-word = 여기에 빠진 것이 있습니다: { $what }
lesson-extra-word = 불필요한 말이 있습니다: { $found }. 공백이 든 글은 큰따옴표로 묶고, 본문은 다음 줄에 쓰십시오.
lesson-open-quote = 따옴표가 닫히지 않았습니다.
lesson-open-fence = 코드 블록이 닫히지 않았습니다.
lesson-misplaced = { $found } 줄은 { $after } 뒤에 와야 합니다.
lesson-second-question = 한 페이지에는 질문이 하나입니다. `@page`로 새 페이지를 시작하십시오.
lesson-many-panels = 한 페이지에는 패널을 한 번씩, 최대 { $most }개까지 보일 수 있습니다.
lesson-needs = 이 페이지에 필요한 것이 없습니다: { $what }
lesson-options = 이 질문에는 `@option`이 둘 이상, `@option right`가 정확히 하나 필요합니다.
lesson-no-moment = { $count ->
    [0] 실행 중에 이런 일은 일어나지 않습니다.
   *[other] 실행 중에 이런 일은 { $count }번만 일어납니다.
}
lesson-no-function = 이 시스템은 이런 이름의 함수 호출을 기록하지 않습니다: { $found }.
lesson-no-log = 스위치를 어떻게 두어도 이 문구가 든 로그를 찾지 못했습니다: { $found }. 대소문자를 구별합니다.
lesson-no-answer = 학습자가 낼 수 있는 답 가운데 이것과 맞는 것이 없습니다: { $found }
lesson-nothing-to-follow = 이 이벤트에는 따라갈 값이 없습니다.
lesson-ignored = 이 종류의 질문에서는 쓰이지 않습니다: { $directive }
lesson-mid-line = 값은 시나리오의 줄과 줄 사이에서 읽습니다. `@then end`나 `@then after "…"`를 쓰십시오.
lesson-no-value = 그 시점에는 값이 없습니다: { $cause }.
lesson-not-recorded = 실행 기록에 이에 관한 내용이 없습니다.
lesson-not-ahead = `@at` 뒤에는 그런 이벤트가 없습니다.
lesson-no-call = 이 질문을 하기에는 `@then`에서 진행 중인 호출이 너무 적습니다.
lesson-no-finding = 발견된 문제가 없거나, 첫 문제에 그런 생애나 항목이 없습니다.
lesson-other-file = 다음 줄이 화면의 { $file } 파일에 없습니다. `@at`을 옮기거나 `@then`으로 줄을 지정하십시오.
lesson-no-code = 다음 이벤트가 있는 줄에는 누를 코드가 없습니다. `@at`을 옮기거나 `@then`으로 다른 줄을 지정하십시오.
lesson-stations = 거치는 곳은 2~8개여야 하는데 이 값은 { $count }개입니다: { $names }. `@choices`로 고를 수 있습니다.
lesson-no-fix = 이 스위치들을 어떻게 설정해도 실행이 정상이 되지 않습니다.
lesson-nothing-to-do = 시나리오가 이미 질문이 요구하는 대로 동작합니다.
lesson-not-offered = 정답이 보기에 없습니다: { $answer }
lesson-wrong-is-right = 실행 결과로는 이것이 정답입니다.
lesson-key-refused = 풀이가 통하지 않습니다. { $cause }

## Standard questions

when-end = 실행이 끝났을 때
when-after = { $line } 줄이 끝났을 때
when-tick = 틱 { $tick }에서
ask-value = { $when } { $what } 값은 무엇입니까?
ask-calls = { $when } { $what } 함수는 모두 몇 번 호출되었습니까?
ask-logs = { $when } { $what } 문구가 든 로그는 모두 몇 줄입니까?
ask-findings = { $when } 발견된 문제는 몇 개입니까?
ask-entries = { $when } { $what }에는 항목이 몇 개 있습니까?
ask-result = { $function } 함수는 다음에 무엇을 반환합니까?
ask-least = 아무 문제도 생기지 않는 가장 작은 { $switch } 값은 얼마입니까?
ask-heard = 콜백은 로그를 몇 줄 받습니까?
ask-branch = 다음 { $test } 검사는 어느 쪽으로 갑니까?
ask-owner = { $what } 상태는 누가 소유합니까?
ask-writer = { $what } 상태를 바꾸는 함수는 무엇입니까?
ask-printer = { $line } 줄을 출력한 함수는 무엇입니까?
ask-entry = 프로그램은 어느 진입점을 거쳐 { $function }에 도달합니까?
ask-caller = { $function } 함수를 호출한 함수는 무엇입니까?
ask-finding = 이 실행에서 가장 먼저 잘못되는 것은 무엇입니까?
ask-reached = 잘못 도달한 생애는 누구입니까?
ask-meant = 항목 하나가 엉뚱한 생애에 도달합니다. 원래 누구를 향한 것이었습니까?
ask-origin = 잘못되는 항목을 저장한 줄은 어느 것입니까?
ask-choice = 다음 중 옳은 것은 무엇입니까?
ask-line = 다음에 실행되는 줄은 어느 것입니까?
ask-order = 값이 거치는 곳을 순서대로 놓으십시오.
ask-attach = 싱크를 연결하십시오.
ask-detach = 싱크를 분리하십시오.
ask-fail = 다음 일이 일어나도록 시나리오를 고치십시오: { $kind }
ask-fix = 스위치로 문제의 원인을 없애십시오.

choice-plain = { $text }
choice-stored = { $text }에 저장
choice-test = { $text } 검사
choice-none = 아무것도 잘못되지 않습니다.
choice-wrong-space = 참조를 다른 공간에서 따라갑니다.
choice-wrong-occupant = 참조가 원래 대상이 아닌 다른 생애에 도달합니다.
choice-use-after-despawn = 이미 끝난 생애를 사용합니다.
choice-double-despawn = 한 생애를 두 번 제거합니다.
choice-id-collision = 이미 차 있는 슬롯에 생성합니다.
choice-used-twice = 한 항목을 나중 틱에 다시 사용합니다.
choice-lost-entry = 아무도 쓰지 않은 항목을 버립니다.
choice-not-drained = 항목이 컨테이너에 너무 오래 남습니다.
choice-failed-check = 프로그램 자신의 규칙이 깨집니다.
choice-failed-use = 사용하다 오류가 납니다.
choice-fired-early = 항목이 예정보다 일찍 사용됩니다.
choice-held-twice = 같은 항목이 두 번 저장됩니다.
choice-missed-turn = 항목이 한 틱 동안 차례를 받지 못합니다.
choice-dead-entry = 대상이 끝난 뒤에도 항목이 너무 오래 남습니다.
choice-stale-reference = 대상이 끝난 뒤에도 참조가 너무 오래 남습니다.
choice-stored-dead = 이미 끝난 생애의 참조가 저장됩니다.
choice-requested-twice = 제거가 두 번 요청됩니다.
choice-lost-field = 생애가 필드 하나를 잃은 채 돌아옵니다.
choice-use-before-spawn = 대상이 아직 없어서 사용이 버려집니다.
choice-inherited-state = 이전 생애가 남긴 필드를 읽습니다.

## Why an answer is wrong

wrong-plain = 정답이 아닙니다. 패널을 다시 살펴보십시오.
wrong-not-a-number = 답은 정수입니다. 숫자로 적으십시오.
wrong-not-a-truth = 답은 `true` 또는 `false`입니다.
wrong-too-low = 실행 결과는 { $given }보다 큽니다.
wrong-too-high = 실행 결과는 { $given }보다 작습니다.
wrong-value = 실행 결과는 { $given } 값이 아닙니다.
wrong-unchanged = 그것은 지금의 값입니다. 그때가 되기 전에 무언가가 값을 바꿉니다.
wrong-other-switch = 그것은 { $switch } 스위치가 { $value }일 때의 값입니다. 여기서는 스위치가 어떻게 되어 있는지 보십시오.
wrong-other-call = 다른 호출은 그 값을 반환하지만 이번 호출은 아닙니다.
wrong-other-sink = 그것은 싱크 상태가 반대일 때의 개수입니다. 지금 싱크가 연결되어 있습니까?
wrong-arm = 실행은 그쪽으로 가지 않습니다. 그 순간 { $test } 검사가 무엇을 보는지 따져 보십시오.
wrong-changes-elsewhere = { $who }도 { $what } 상태를 바꾸지만 이 지점에서는 아닙니다.
wrong-only-asks = { $what } 상태가 바뀔 때 { $who }도 실행 중이지만, 바꾸는 일은 자신이 호출한 쪽에 맡깁니다.
wrong-only-reads = { $who }에서는 { $what } 상태를 읽기만 하고 바꾸지 않습니다.
wrong-never-touches = 이 실행에서 { $who }에서는 { $what } 상태를 한 번도 바꾸지 않습니다.
wrong-under-way = 그때 { $who } 함수도 실행 중이지만, 그 줄은 이 함수가 호출한 쪽에서 출력합니다.
wrong-prints-others = { $who } 함수도 출력을 하지만 이 줄은 아닙니다.
wrong-prints-nothing = { $who } 함수는 이 실행에서 아무것도 출력하지 않습니다.
wrong-not-running = { $who } 함수는 그 순간 실행 중이 아닙니다.
wrong-is-called = { $who } 함수는 실행 중이지만 다른 함수가 호출한 것입니다. 더 바깥을 보십시오.
wrong-is-callee = { $who } 함수는 호출된 쪽입니다. 더 바깥을 보십시오.
wrong-further-out = { $who } 함수는 실행 중이지만 둘 사이에 다른 호출이 있습니다.
wrong-not-sound = 잘못되는 것이 있습니다. 저장된 항목을 하나씩 끝까지 따라가 보십시오.
wrong-later-kind = 그 일도 일어나지만 그보다 먼저 잘못되는 것이 있습니다.
wrong-kind = 이 실행에서 그런 일은 없습니다. 저장된 항목을 하나씩 끝까지 따라가 보십시오.
wrong-was-meant = { $who } 쪽은 원래 대상입니다. 항목이 쓰일 때는 누가 그 자리에 있습니까?
wrong-was-reached = { $who } 쪽은 실제로 도달한 생애입니다. 항목이 저장될 때는 누가 그 자리에 있었습니까?
wrong-other-life = { $who }도 그 슬롯에 살았지만 다른 때였습니다.
wrong-other-slot = { $who }의 슬롯은 다른 곳입니다.
wrong-origin = 그 줄이 저장한 항목은 처음 잘못되는 항목이 아닙니다. 기한이 되었을 때 그 슬롯에 누가 있는지 보십시오.
wrong-line = 실행은 다음에 그 줄로 가지 않습니다. 표시된 줄에서 시작해 검사를 하나씩 따져 보십시오.
wrong-line-current = 그 줄은 지금 실행 중인 줄입니다. 그다음은 어느 줄입니까?
wrong-line-later = 그 줄도 실행되지만 더 나중입니다.
wrong-line-earlier = 그 줄은 앞서 실행되었고 다시 실행되지 않습니다.
wrong-order = { $count ->
    [0] 값은 { $station }에서 시작하지 않습니다.
   *[other] 앞의 { $count }개는 맞지만 그다음은 { $station } 차례가 아닙니다.
}
wrong-still-attached = 싱크가 아직 연결되어 있습니다.
wrong-still-detached = 아직 싱크가 연결되지 않았습니다.
wrong-broken = 시나리오가 실행되지 않습니다. { $cause }
wrong-switches-moved = 시스템과 스위치는 그대로 두고 명령을 바꾸십시오.
wrong-lines-moved = 명령은 그대로 두고 스위치를 바꾸십시오.
wrong-other-kind = 잘못되는 것은 있지만 종류가 다릅니다: { $kind }.
wrong-refused = 거부된 명령이 있고, 거부된 명령은 아무것도 바꾸지 않습니다. 프로그램 자체는 아직 잘못한 것이 없습니다.
wrong-false-expect = `expect`가 실패하지만 그것은 기대가 틀렸다는 뜻일 뿐입니다. 프로그램 자체는 아직 잘못한 것이 없습니다.
wrong-nothing-stored = 아직 문제가 없습니다. 저장된 참조가 없으니 대상보다 오래 남을 참조도 없습니다.
wrong-nothing-ends = 아직 문제가 없습니다. 끝나는 생애가 없으니 모든 참조가 여전히 유효합니다.
wrong-nothing-due = 아직 문제가 없습니다. 저장된 참조를 따라가기 전에 실행이 끝납니다.
wrong-dropped = 아직 문제가 없습니다. 프로그램이 대상이 사라진 것을 알아채고 항목을 버립니다.
wrong-still-sound = 아직 문제가 없습니다. 일이 어떤 순서로 일어나야 하는지 생각해 보십시오.
wrong-nothing-moved = 스위치가 그대로입니다. 시나리오 패널에서 하나를 바꾸십시오.
wrong-still-expect = 이제 발견된 문제는 없지만 시나리오의 한 줄이 실패합니다.
wrong-still-faulty = 아직 발견된 문제가 { $count }개 있습니다.
wrong-still-wraps = 이번 실행은 통과하지만, { $bits }비트 세대는 한 슬롯에 { $spawns }번 생성하면 제자리로 돌아옵니다. 문제가 드물어질 뿐 그대로 남아 있습니다.
wrong-only-hides = 증상은 사라졌지만 { $switch } 스위치는 이번 실행이 문제를 비켜 가게 할 뿐입니다. 원인은 그대로입니다.

## Hints in practice

hint-arcs = 타임라인의 호는 날아가는 중인 공격입니다. 저장될 때 그 슬롯에 누가 있었고 기한이 되면 누가 있을지 하나씩 따져 보십시오.
hint-target = `target`은 공격이 무엇을 기억하는지 정합니다. `slot`은 슬롯만, `handle`은 세대까지 기억하고, `sweep`은 제거할 때 그 슬롯의 공격을 지웁니다.
hint-free = 생성은 쓰지 않은 슬롯보다 비워진 슬롯을 먼저 씁니다. 빈 슬롯 목록은 슬롯 위에 있습니다.
hint-generation = 생성할 때마다 그 슬롯의 세대가 1 오릅니다.
hint-stack = 한 단계 뒤로 가서 어느 공격을 꺼냈는지 보고, 지금 그 슬롯에 누가 있는지 보십시오.
