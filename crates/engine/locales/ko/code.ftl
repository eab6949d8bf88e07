## Beside a line

note-set = { $path } = { $value }
note-changed = { $path }: { $before } → { $value }
note-removed = { $path } 제거
note-shortened = { $path }에서 원소 { $count }개 제거
note-inserted = { $path }에 { $value } 삽입
note-added = { $path }에 { $value } 추가
note-reordered = { $path } 순서 바뀜: { $value }
note-returned = { $value } 반환
note-yielded = { $value } 내보냄
note-printed = { $text } 출력
note-typed = { $text } 입력받음
note-typed-nothing = 빈 줄 입력받음
note-true = 참
note-false = 거짓
note-thrown = { $error }

## About a step

code-then = { $first } { $second }
code-next = 다음은 { $line }행입니다.
code-set = { $path }의 값은 이제 { $value }입니다.
code-changed = { $path }의 값이 바뀝니다: { $before } → { $value }.
code-removed = { $path }이(가) 제거됩니다.
code-referred = { $path }은(는) 이제 { $kind } 타입의 객체입니다.
code-shortened = { $path }에서 원소 { $count }개가 제거됩니다.
code-inserted = { $path }에 { $value }이(가) 삽입됩니다.
code-added = { $path }에 { $value }이(가) 추가됩니다.
code-reordered = { $path }의 순서가 바뀌어 이제 { $value }입니다.
code-defined = { $name }이(가) 정의됩니다.
code-began = { $function }이(가) 시작됩니다.
code-resumed = { $function }이(가) 이어서 실행됩니다.
code-called = { $call }을(를) 호출합니다.
code-left = { $function }이(가) 끝납니다.
code-paused = { $function }이(가) 잠시 멈춥니다.
code-returned = { $function }이(가) { $value }을(를) 반환합니다.
code-yielded = { $function }이(가) { $value }을(를) 내보냅니다.
code-printed = { $text }을(를) 출력합니다.
code-printed-sentence = { $text }을(를) 출력합니다.
code-typed = { $text }을(를) 입력받습니다.
code-typed-nothing = 빈 줄을 입력받습니다.
code-true = 조건이 참입니다.
code-false = 조건이 거짓입니다.
code-thrown = 예외가 발생합니다: { $error }.
code-more-changes = 바뀐 것이 { $count }개 더 있습니다.
code-ended = 프로그램이 끝났습니다.
code-failed = 프로그램이 오류로 끝납니다: { $error }.
code-never-started = 오류가 있어 프로그램이 시작되지 않았습니다: { $error }.
code-needs-input = 프로그램이 입력을 기다립니다.
code-limit-lines = 한도인 200,000행에서 기록을 멈췄습니다. 무한 루프일 수 있습니다.
code-limit-memory = 메모리 한도인 512 MB에서 프로그램을 멈췄습니다.
code-limit-time = 시간 한도인 60초에서 프로그램을 멈췄습니다.
code-limit-stop = 사용자가 프로그램을 중지했습니다.
code-limit-size = 변경 내용의 한도인 100 MB에서 기록을 멈췄습니다.

## About a value

code-why = { $path }에 마지막으로 쓴 곳은 { $place }입니다: { $line }
code-why-moved = { $path }의 값은 { $place }에서 이 자리로 옮겨졌습니다: { $line }
code-why-no-source = { $path }에 마지막으로 쓴 곳은 { $place }입니다.
code-why-unset = 이 단계에서 { $path }에는 값이 없습니다.
code-waited-lines = 그곳에서 { $count }행 동안 기다립니다.
code-waited-ticks = 그곳에서 { $count }틱 동안 기다립니다.
code-life-ended = { $life }이(가) 사라집니다.
code-life-began = { $life }이(가) 생겨납니다.
