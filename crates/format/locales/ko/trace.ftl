## Mistakes in a scenario

text-undecodable = UTF-8이나 UTF-16 텍스트가 아닙니다. 파일을 UTF-8로 저장하십시오.

## Notices about a file

notice-other-lines = { $count }줄은 이벤트가 아니어서 건너뛰었습니다.
notice-stopped = { $line }번째 줄에서 읽기를 멈추었으므로 그 뒤의 이벤트는 빠져 있습니다.
notice-cut-off = 파일이 { $line }번째 줄에서 끊겨 있습니다. 프로그램이 비정상 종료되었을 수 있습니다.
notice-skipped-lines = 손상된 이벤트 { $count }개를 건너뛰었습니다(처음은 { $line }번째 줄). 이벤트가 빠지면 없는 문제가 보이거나 실제 문제가 가려질 수 있습니다.
notice-unknown-events = { $line }번째 줄부터 이벤트 { $count }개는 종류나 형식을 알 수 없어 제외했습니다: { $kinds }.
notice-not-utf8 = { $line }번째 줄부터 이벤트 { $count }개는 UTF-8이 아니어서 글자가 깨져 보일 수 있습니다.
notice-hidden-generation = { $line }번째 줄의 id { $id }에는 세대가 들어 있을 수 있습니다. 별개의 슬롯으로 읽으므로 재사용이 드러나지 않습니다. `id`와 `gen`을 따로 쓰거나, 비트로 묶은 수라면 공간의 `slot_bits`를 선언하십시오.
notice-recorder-failed = 레코더가 오류로 멈췄고, 프로그램은 기록 없이 계속 실행되었습니다: { $kinds }
notice-not-recorded = 다음은 원래대로 실행되어 그 안의 일은 기록되지 않았습니다: { $kinds }
notice-never-matched = 이 실행에는 { $kinds }에 해당하는 것이 없어서, 그 부분은 검사되지 않았습니다.
notice-no-entity = { $kinds } 함수가 호출되었지만 엔티티를 받은 적이 없어서, 그 부분은 검사되지 않았습니다.
notice-no-lines = { $kinds } 옆에 portable PDB가 없어서, 위치가 줄이 아니라 함수로 표시됩니다.
notice-inherited = 이 파일을 저장하기 전의 원본에 관한 알림: { $notice }

## Why a file is refused

trace-no-events = 이 파일에는 이벤트가 없습니다. { $why } 트레이스는 `{"{"}"ev":"spawn","id":0{"}"}`처럼 한 줄에 JSON 객체를 하나씩 적습니다.
trace-blank = 파일이 비어 있습니다.
trace-version = 이 트레이스의 형식은 버전 { $version }인데, 이 Tickscope는 버전 { $known }을(를) 읽습니다. 더 새로운 Tickscope를 사용하십시오.
trace-gzip = gzip 데이터가 손상되었습니다.
trace-archive = { $form } 파일입니다. 먼저 압축을 풀어 트레이스를 꺼내십시오. 압축 파일은 gzip만 읽을 수 있습니다.
trace-mixed-encodings = 여기서 인코딩이 바뀝니다. Windows PowerShell의 `>>` 연산자로 UTF-8 파일에 덧붙였을 때처럼, 파일의 일부만 UTF-16입니다. 트레이스 전체를 한 가지 인코딩으로 쓰십시오.
limit-lines = 트레이스가 한도인 40억 줄을 넘습니다.
too-large = 이 트레이스는 너무 커서 여기서 열 수 없습니다. { $why }. 명령줄에서 `tickscope check FILE` 명령으로 문제를 찾고, `tickscope cut FILE --finding N` 명령으로 여기서 열 수 있는 작은 트레이스를 만드십시오.
too-large-bytes = 크기가 { $gigabytes } GB인데 한도는 2 GB입니다
too-large-unpacked = 압축을 풀면 약 { $gigabytes } GB인데 한도는 2 GB입니다
too-large-events = 이벤트가 약 { $millions }백만 개로 보이는데 한도는 2천만 개입니다
trace-broken = 이 이벤트는 손상되었습니다: { $cause }.

broken-cut-off = 닫는 `{"}"}` 없이 끝납니다
broken-logcat = 약 4,000자에서 끊겨 있습니다. Android의 logcat은 이 길이에서 줄을 자릅니다. 트레이스를 파일에 쓰거나 값을 더 짧게 기록하십시오
broken-godot = { $found }은(는) JSON이 아니라 Godot이 값을 출력하는 형식입니다. Dictionary 대신 `JSON.stringify(event)`의 결과를 출력하십시오
broken-printed = { $found }은(는) JSON이 아니라 Python이나 JavaScript 같은 언어가 객체를 출력하는 형식입니다. 대신 `json.dumps(event)`, `JSON.stringify(event)` 등의 결과를 출력하십시오
broken-value = JSON 값이 올 자리에 { $found }이(가) 있습니다
broken-key = 큰따옴표로 묶은 키가 올 자리에 { $found }이(가) 있습니다
broken-colon = `:` 기호가 올 자리에 { $found }이(가) 있습니다
broken-comma-or-brace = `,` 또는 `{"}"}` 기호가 올 자리에 { $found }이(가) 있습니다
broken-comma-or-bracket = `,` 또는 `]` 기호가 올 자리에 { $found }이(가) 있습니다
broken-escape = { $found }은(는) JSON 이스케이프로 시작하지 않습니다. 백슬래시는 `\\`처럼 쓰십시오
broken-control = 문자열에 닫는 따옴표가 없거나, 이스케이프하지 않은 제어 문자가 있습니다
broken-trailing = 닫는 `{"}"}` 뒤에 { $found }이(가) 있습니다
broken-row-short = 행의 열이 머리글보다 적습니다
broken-field = { $field }은(는) { $found }이(가) 아니라 { $wanted }이어야(여야) 합니다
broken-incomplete = { $kind }에는 { $wanted }이(가) 필요합니다

wanted-flag = `true` 또는 `false`
wanted-integer = 64비트에 들어가는 정수
wanted-count = 64비트에 들어가는 0 이상의 정수
wanted-id = 수 또는 문자열
wanted-entities = `Entity(9:1)` 같은 엔티티
wanted-object = 이름과 값으로 된 객체
wanted-outcome = `ok`, `skipped`, `failed` 중 하나
wanted-follows = `life`, `slot` 또는 `object`
wanted-slot-bits = 1부터 64까지의 정수
wanted-gen-bits = 0부터 64에서 `slot_bits`를 뺀 값까지의 정수
needs-slot-bits = `gen_bits`와 함께 쓸 `slot_bits`
needs-to = 돌아갈 틱의 번호인 `to`
needs-id = `id`
needs-in = 규칙을 적용할 컨테이너의 이름인 `in`
needs-ok = `ok`
needs-ref = `ref`
needs-id-via-or-all = `id`, `via`, `"all":true` 중 하나
needs-ref-or-id = `ref` 또는 `id`
needs-ref-or-in = `ref` 또는 `in`
