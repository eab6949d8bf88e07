## Everywhere

close = 닫기
cancel = 취소
progress = 진행 상황
untitled = 제목 없음
trace = 트레이스

## Top bar

views = 화면
view-debug = 디버그
view-compare = 비교
view-search = 탐색
view-suite = 테스트
open = 열기…
open-help = 시나리오, 트레이스, 레슨, 소스 파일을 엽니다. 페이지에 끌어다 놓아도 됩니다.
save = 저장
save-scenario = 시나리오(.tick)
save-trace = 이 실행의 트레이스(.jsonl)
theme = 밝은 화면과 어두운 화면 전환
help = 도움말

scenario-hint = 고치면 바로 실행
scenario-out-of-date = 이전 실행 결과
scenario-text = 시나리오 텍스트
scenario-completions = 자동 완성
scenario-add-line = 줄 추가
command-tick = 한 틱을 진행합니다
mistake-place = { $line }번째 줄, { $column }번째 글자:
switch-bug = { $value } (버그)
switches-more = { $count }개 더…
switches-fewer = 접기

findings-none = 문제가 없습니다.
findings-unchecked = 검사한 것이 없습니다.
findings-broken = 지금 상태로는 시나리오가 실행되지 않습니다.
findings-failed = 실행이 실패했습니다.
findings-more = 더 보기
findings-more-failures = 그 외 { $count }개 줄이 실패했습니다.
findings-filter = 종류, 위치, 낱말로 발견 사항 거르기
findings-filtered = { $count }개는 필터에 맞지 않습니다.
findings-only = 관련 생애만
findings-only-help = 슬롯과 타임라인에 열린 발견 사항의 생애만 표시합니다
findings-mute = 숨기기
findings-mute-help = 이 위치의 같은 종류 발견 사항을 숨깁니다
findings-unmute = 숨긴 { $count }개 보기
findings-excused = 결함으로 보지 않은 접근 { $count }곳
findings-excused-more = 나머지는 명령줄에서 볼 수 있습니다.
findings-previous = 이전 발생
findings-next = 다음 발생
findings-occurrence = { $number } / { $count }
findings-fix = 고치기: { $setting }
findings-break = { $setting }(으)로 버그 보기

## Files and long work

status-running = 시나리오를 실행하는 중입니다. 지금까지 이벤트 { $count }개.
status-cancelled = 실행을 취소했습니다. 시나리오를 고치면 다시 실행됩니다.
status-opening = { $file }을(를) 여는 중입니다.
status-saving = { $file }을(를) 저장하는 중입니다.
status-seeking = 다음에 멈출 곳을 찾는 중입니다.
status-sources = { $count ->
    [0] 그 안에는 시나리오, 트레이스, 소스 파일이 없습니다.
   *[other] 소스 파일 { $count }개를 추가했습니다.
}
status-failed = { $file }을(를) 열지 못했습니다. { $cause }
status-at-line = { $line }번째 줄: { $cause }
status-unreadable = 고른 뒤에 파일이 바뀌거나 옮겨졌으며, 브라우저는 그런 파일을 읽지 않습니다. 게임이 아직 쓰는 중이면 게임을 멈추거나 사본을 만들어 여십시오. Chrome과 Edge에서는 지켜보기로 그런 파일을 따라갈 수 있습니다.
status-edit = 편집기에서 열기
status-try = 그래도 열어 보기
status-skip = 손상된 줄 건너뛰기
status-not-kept = 브라우저가 초안을 저장하지 못하므로 새로 고치면 사라집니다. 저장 메뉴로 보관하십시오.

## Gallery

watch = 기록 중인 트레이스 지켜보기…
watch-bar = 지켜보는 트레이스
watch-waiting = { $file }의 첫 이벤트를 기다리는 중입니다.
watch-events = { $file } 지켜보는 중: 지금까지 이벤트 { $count }개.
watch-first = 게임이 트레이스를 쓰기 시작하면 여기에 표시됩니다.
watch-server-gone = { $file }을(를) 제공하던 명령이 끝나서 더는 따라가지 않습니다. 읽은 내용은 새로 고치기 전까지 남아 있습니다.
watch-follow = 끝 따라가기
watch-stop = 그만 보기
watch-ended = { $file } 파일을 더 이상 지켜보지 않습니다. { $cause }
watch-unreadable = 파일이 옮겨졌거나 지워졌거나, 브라우저가 더 이상 읽을 수 없습니다.

gallery = 갤러리
gallery-open = 다른 시나리오 고르기
gallery-sections = 시스템
gallery-filter = 전체 검색
gallery-no-match = 그런 내용의 항목이 없습니다.
gallery-blank = 처음부터 만들기
gallery-blank-summary = 직접 입력하거나 버튼으로 채우는 빈 시나리오입니다.
gallery-traces = 예제 트레이스
gallery-traces-summary = 실제로 동작하는 작은 게임에서 기록했습니다. 여러분의 게임도 이렇게 기록됩니다.
gallery-drafts = 내 초안
gallery-drafts-summary = 직접 고친 시나리오와 프로그램입니다. 이 브라우저에 보관됩니다.
gallery-draft = { $count }줄, 마지막 줄: { $last }

## Compare

compare-differences = 차이
compare-no-scenario = 비교는 한 시나리오를 두 번 실행하는데, 게임의 트레이스에는 시나리오가 없습니다. 갤러리에서 하나 고르십시오.
compare-broken = 시나리오에 오류가 있습니다. 디버그 화면에서 고친 뒤 돌아오십시오.
compare-running = B 실행 중…
compare-aligning = 두 실행을 맞추는 중…
compare-cancelled = 비교를 취소했습니다.
compare-again = 다시 비교
compare-passes = 통과
compare-fails = { $count ->
    [0] 실패
   *[other] 문제 { $count }개
}
compare-first-path = 코드가 처음 다른 길로 가는 곳
compare-first-path-never = 두 실행에서 코드가 같은 길로 갑니다.
compare-first-state = 보이는 상태가 처음 달라지는 곳
compare-first-state-never = 모든 명령과 틱 뒤에 보이는 상태가 같습니다.
compare-where = { $line }번째 줄, T{ $tick }
compare-now = 이 단계에서
compare-same = 차이가 없습니다.
compare-none = 없음

## Search

search-title = 가장 작은 실패 찾기
search-intro = 탐색은 오류가 발견될 때까지 시나리오를 만든 다음, 한 줄도 더 뺄 수 없을 때까지 줄입니다. 시스템의 명령만 알 뿐, 버그에 대해서는 아무것도 모릅니다.
search-settings = 탐색 대상
search-system = 시스템
search-seed = 시드
search-start = 탐색 시작
search-stop = 중지
search-result = 결과
search-idle = 버그를 켜고 탐색을 시작하십시오. 버그가 모두 꺼져 있으면 아무것도 나오지 않아야 합니다.
search-trying = 시나리오 { $count }개를 시도했습니다…
search-shrinking = 실패를 찾았습니다. 줄이는 중: { $count }줄…
search-stopped = 아무것도 찾지 못한 채 중지했습니다
search-stopped-shrinking = 실패한 시나리오를 줄이다가 중지했습니다
search-nothing = 찾은 것이 없습니다
search-found = { $count }줄짜리 시나리오에서 { $kind }을(를) 찾았습니다
search-shrunk = { $from }줄에서 줄였습니다. 이제는 한 줄도 뺄 수 없습니다.
search-minimal = 처음부터 이 길이였고, 한 줄도 뺄 수 없습니다.
search-open = 디버거에서 열기

## Help

help-intro = Tickscope는 대상이 사라진 뒤에도 프로그램이 참조를 간직하면 무슨 일이 일어나는지 보여 줍니다.
help-step = 앞뒤로 한 단계씩 움직여 보십시오. 패널 위의 문장이 방금 일어난 일을 알려 줍니다.
help-click = 생애, 값, 곡선, 로그 줄을 클릭하면 이유를 묻고 코드 속에서 따라갈 수 있습니다.
help-switch = 스위치로 버그를 켜고 끕니다. 비교 화면은 두 실행을 한꺼번에 보여 줍니다.
help-edit = 시나리오를 고치거나 그 아래의 버튼을 누르십시오. 줄을 클릭하면 그 줄까지 실행합니다.
help-trace = 직접 만든 게임의 `.jsonl` 트레이스를 열어 보십시오. 파일은 이 컴퓨터를 떠나지 않습니다.
key-step = 한 이벤트 뒤로, 앞으로
key-tick = 한 틱 뒤로, 앞으로
key-over = 호출을 건너 앞으로, 뒤로
key-out = 실행 중인 호출 밖으로 (앞 또는 뒤)
key-ends = 처음으로, 끝으로
key-play = 재생, 정지
key-follow = 따라가는 값의 이전 단계, 다음 단계
key-continue = 이전, 다음 중단점으로(없으면 발견된 문제로)
key-zoom = 타임라인 축소 또는 확대
key-pan = 타임라인 좌우 이동
key-whole = 타임라인에 실행 전체 보기, 또는 다시 커서 따라가기
key-walk = stairs에서 플레이어 이동. 나머지 키는 그림에 있습니다
key-run-to-line = 편집기에서 이 줄까지 실행
key-select = 생애, 곡선, 값 사이를 이동하고 이유 묻기
key-panel = 이전 또는 다음 패널로
key-complete = 편집기에서 자동 완성
key-undo = 입력, 추가한 줄, 이동, 스위치 변경을 되돌리거나 다시 하기
key-escape = 편집기에서 나가기, 답 닫기
key-help = 이 도움말
status-saved-out-of-date = { $file }에는 마지막으로 성공한 실행이 담겨 있습니다. 그 뒤로 시나리오가 바뀌어 최신 상태가 아닙니다.
save-no-run = 이 시나리오는 아직 실행되지 않아 트레이스가 없습니다.
save-out-of-date = 트레이스는 마지막으로 성공한 실행의 것이라 최신 상태가 아닙니다.
search-seed-wrong = 시드는 0 이상의 정수입니다.
number-still = 지금 쓰는 값: { $value }.
status-passed-over = { $more ->
    [0] 트레이스, 시나리오, 레슨, 소스 파일이 아니어서 제외했습니다: { $file }
   *[other] 트레이스, 시나리오, 레슨, 소스 파일이 아니어서 제외했습니다: { $file } 외 { $more }개
}
status-several = 이 중 { $count }개 파일을 한 번에 하나씩 열 수 있습니다.
status-choose = 다른 파일 열기
draft-delete = 삭제
draft-delete-named = 초안 삭제: { $title }
draft-restore = 복원
draft-restore-named = 초안 복원: { $title }
more = 더 보기
language-not-loaded = 한국어를 불러오지 못했습니다. 연결을 확인하고 다시 시도하십시오.
rest-loading = Tickscope의 나머지 부분을 불러오는 중…
rest-not-loaded = Tickscope의 나머지 부분을 불러오지 못했습니다. 연결을 확인하고 다시 시도하거나 페이지를 새로 고치십시오.
