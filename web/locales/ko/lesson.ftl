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
course-teachers = 선생님께: 레슨은 평범한 `.lesson` 파일입니다. 직접 쓴 레슨은 열기로 열고 `tickscope lesson FILE`로 검사합니다. 모든 레슨에 프로젝터 모드와 인쇄용 학습지가 있습니다.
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
course-back = 이전
course-next = 다음
course-skip = 건너뛰기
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
