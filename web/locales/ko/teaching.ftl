## Assigning

assign = 과제 내기
assign-link = 과제 링크
assign-link-copy = 링크 복사
assign-link-help = 정답지가 없고 정답도 보여 주지 않습니다. 학생은 제출 파일을 저장해서 보냅니다.
assign-scorm = 학습 관리 시스템용
assign-scorm-save = SCORM 1.2 zip 저장
assign-scorm-help = 다른 서버가 필요 없으며, 첫 답이 맞은 비율을 점수로 보고합니다.
assign-scorm-needs-site = 이 단일 파일로는 만들 수 없습니다. 사이트를 쓰십시오.
assign-packing = 묶는 중…
assign-packed = 저장했습니다
assign-not-packed = 사이트의 파일을 불러오지 못했습니다.

## Handing in

hand-in = 제출
hand-in-standing = { $questions }문제 가운데 { $tried }문제에 답했고 { $solved }문제를 풀었습니다.
hand-in-help = 파일에는 이름, 사례, 첫 답과 마지막 답, 시도와 힌트 횟수가 들어갑니다. 선생님께 보내십시오.
hand-in-reported = 답할 때마다 점수가 학습 시스템으로 가므로 이 창을 닫아도 됩니다. 파일은 선생님이 요청할 때만 저장하십시오.
hand-in-save = 파일 저장
hand-in-saved = 저장한 파일: { $file }

## Marking

marks = 제출 파일 채점
marks-add = 파일 추가…
marks-clear = 비우기
marks-csv = CSV로 저장
marks-drop = 학생들의 제출 파일을 여기에 놓으십시오
marks-how = 레슨을 열고 과제 내기를 눌러 링크를 보내면 받을 수 있습니다. 파일마다 답을 보고 새로 채점하며, 파일은 이 컴퓨터 밖으로 나가지 않습니다.
marks-not-proctoring = 이것은 시험 감독이 아닙니다. 학생은 도움을 받거나, 다른 곳에서 먼저 풀어 보거나, 파일을 고칠 수 있습니다.
marks-not-kept = 새로 고치면 표가 사라지므로 CSV로 저장하십시오.
marks-python = Python으로 고친 답은 샌드박스에서 실행해 채점합니다. 실행할 프로그램: { $count }개.
marks-no-python = 이 단일 파일은 Python을 실행할 수 없어 { $count }개를 채점하지 못했습니다. 사이트를 쓰십시오.
marks-run = 실행
marks-running = 학생들의 프로그램을 실행하는 중: { $count }개 중 { $done }개.
marks-count = 제출 { $count }건
marks-question = { $number }번
marks-solved = 해결
marks-hints = 힌트
marks-notes = 비고
marks-restarts = 초기화 { $count }회
marks-legend = ×3: 세 번 시도
marks-first-answer = 첫 답: { $answer }
mark-first = 첫 답 정답
mark-later = 나중에 정답
mark-wrong = 오답
mark-blank = 답 없음
mark-unmarked = 실행 전

## Building

build = 레슨 만들기
build-on-this = 이 프로그램으로 레슨 만들기
build-editor = 레슨 텍스트
build-preview = 미리 보기
build-no-preview = 레슨이 실행되면 지금 쓰는 페이지가 여기에 나옵니다.
build-plays = 레슨이 실행되며, 모든 질문에 답이 있습니다.
build-unrecorded = Python을 아직 실행하지 않았습니다.
build-record = 실행
build-save = 파일 저장
build-try = 레슨으로 열기
build-drafts = 초안
build-new = 예제로 새로 만들기
build-drafts-help = 열기로 레슨 파일을 편집합니다. 코드 화면의 더 보기에서는 열린 프로그램으로 레슨을 시작합니다.
build-guide = 도움말
build-guide-page = Markdown과 질문 하나로 된 페이지를 시작합니다
build-guide-at = 그곳에서 멈춥니다. after, call, return, end도 됩니다
build-guide-value = hero.hp 같은 변수를 예측합니다
build-guide-line = 다음 줄을 예측합니다
build-guide-writer = 마지막으로 값을 쓴 줄을 찾습니다
build-guide-stop = 그곳에서 처음 멈추는 중단점을 둡니다
build-guide-guilty = 이 텍스트가 있는 줄을 고릅니다
build-guide-fix = 테스트를 통과할 때까지 프로그램을 고칩니다
build-guide-hint = 질문에 답하기 전과 후에 나올 글입니다
build-guide-program = 뒤에 python 또는 csharp 블록이 옵니다
build-guide-edit = 선택지가 될 diff와, 설명이 붙은 숨은 테스트입니다
