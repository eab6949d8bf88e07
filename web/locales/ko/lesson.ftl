## The list of lessons

view-lessons = 레슨
course-title = 코드 추적 배우기
course-lead = 파일을 위에서 아래로 읽지 않습니다. 진입점을 찾고, 상태의 소유자를 찾고, 값 하나를 따라갑니다. 레슨마다 프로그램이 무엇을 할지 먼저 예측한 다음 직접 확인합니다.
course-start = 여기서 시작
course-done = 완료
course-part-done = { $pages }페이지 중 { $done }페이지
course-minutes = { $count }분
course-practice = 연습
course-practice-summary = 아레나에 관한 새 문제가 끝없이 나옵니다.
course-practice-lead = 새 전투가 표시된 줄에서 멈춰 있습니다. 먼저 스위치부터 읽으십시오.
course-solved = { $count }문제 해결
course-teachers = 레슨마다 프로젝터, 학습지, 과제 내기 버튼도 있습니다.
course-failed = 레슨을 열 수 없습니다. { $cause }
course-failed-at = 레슨을 열 수 없습니다. { $line }번째 줄: { $cause }
course-own = 파일이나 링크로 연 레슨
course-superseded = 이전 버전 ({ $count }개)
course-built-in = 기본 과정
course-projecting = 프로젝터 모드가 켜져 있습니다. 레슨은 답이 없는 상태로 열리고, 내 진도는 바뀌지 않습니다.
course-projector-off = 끄기

## Resetting and removing

course-reset = 초기화
course-reset-question = 이 레슨을 초기화하시겠습니까?
course-reset-loss = 완료 표시와 내가 낸 답이 이 브라우저에서 지워집니다.
course-reset-projected = 수업 중에 낸 답이 지워집니다. 내 진도는 그대로 남습니다.
course-remove = 삭제
course-remove-question = 이 레슨을 삭제하시겠습니까?
course-remove-loss = 완료 표시, 내가 낸 답과 함께 목록에서 사라집니다. 다시 열려면 파일이나 링크가 있어야 합니다.
course-keep = 취소

## A lesson

course-all = 모든 레슨
course-pages = 페이지
course-page = { $number }페이지
course-page-done = { $number }페이지, 완료
course-question-number = { $seed }번 문제
course-seed = { $seed }번 사건
course-new-case = 새 사건
course-projector = 프로젝터
course-projector-help = 수업용 큰 글씨입니다. 질문은 답이 없는 상태로 시작하고, 내 진도는 바뀌지 않습니다
course-worksheet = 학습지
course-back = 이전 쪽
course-next = 다음
course-skip = 나중에 풀기
course-finish = 마치기
course-another = 다음 문제
course-check = 확인
course-hint = 힌트 ({ $count }개 남음)
course-hint-number = 힌트 { $number }
course-start-over = 처음부터
course-tell = 정답 보기
course-again = 다시 풀기
course-right = 정답입니다
course-wrong = 아직 아닙니다
course-told = 정답
course-your-answer = 답
course-how-order = 처음부터 끝까지 차례로 누르십시오. 다시 누르면 취소됩니다.
course-how-line = 소스 패널에서 그 줄을 누르십시오.
course-how-edit = 시나리오 패널에 입력하거나 그 아래 버튼을 쓴 다음 확인을 누르십시오.
course-how-switch = 스위치는 시나리오 패널 위쪽에 있습니다. 바꾼 다음 확인을 누르십시오.
course-how-sink = 트레이스 싱크 패널 위쪽의 버튼을 쓴 다음 확인을 누르십시오.
course-future-hidden = 먼저 예측하십시오. 뒤로는 갈 수 있지만 앞으로 일어날 일은 답할 때까지 숨겨집니다.
course-findings-hidden = 실행을 자유롭게 살펴보십시오. 발견된 문제는 답할 때까지 숨겨집니다.
course-hidden = 답할 때까지 숨겨집니다.

## The sink

sink = 트레이스 싱크
sink-attached = 연결됨
sink-detached = 분리됨
sink-heard = 콜백이 받은 것
sink-calls = 호출 { $calls }번, 그중 로그 { $lines }줄.
sink-readings = 게임이 계산한 것
sink-hidden = 이 실행의 결과는 답할 때까지 숨겨집니다.

## The worksheet

course-to-lesson = 레슨으로 돌아가기
course-print = 인쇄
course-with-key = 정답지 포함
course-name = 이름
course-key = 정답지
course-paused = 시나리오(표시된 줄에서 멈춤)
course-with-sink = 싱크가 연결되어 있습니다
course-without-sink = 연결된 싱크가 없습니다
course-stack = 진행 중인 호출: { $calls }

## Lessons on programs

course-loading = 레슨을 불러오는 중…
course-not-loaded = 레슨을 불러오지 못했습니다. 연결을 확인하고 페이지를 새로 고치십시오.
course-code = 사용할 언어
course-final = 나만의 사례
course-final-summary = 처음 보는 프로그램과 버그 보고입니다. 그 줄을 찾아 고치십시오.
course-for-teachers = 교사용
course-systems = 더 보기: 내장 시스템을 다루는 레슨(Rust 코드가 나옵니다)
course-arena-practice = 아레나 연습
course-reset-assigned = 이 컴퓨터의 다음 학생을 위해 답을 지웁니다. 초기화한 횟수는 제출 파일에 남습니다.
course-not-counted = 정답을 본 문제여서 푼 것으로 세지 않습니다.
course-tests-pass = 이렇게 고치면 숨은 테스트를 모두 통과합니다.
course-how-stop = 소스 패널에서 줄 번호를 클릭해 중단점을 두십시오. 중단점까지 버튼으로 시험해 볼 수 있습니다.
course-how-write = 소스 패널에서 프로그램을 고치십시오. 확인을 누르면 프로그램과 숨은 테스트를 실행합니다.
course-how-choose = 수정을 하나 고르십시오. 모두 숨은 테스트와 함께 실제로 실행해 본 것입니다.
course-run = 실행하고 따라가기
course-run-help = 고친 프로그램을 테스트 없이 한 줄씩 따라갑니다.
course-line = { $line }번 줄
course-question = 문제 { $number }
course-line-number = 줄 번호
course-key-reveals = 그러면 아직 풀지 않은 문제는 정답을 본 것으로 칩니다.
course-pause = { $count ->
    [0] { $line }번 줄을 처음으로 실행하기 직전입니다.
   *[other] { $line }번 줄을 { $count }번 실행했고, 다시 실행하기 직전입니다.
}
