## Limits

limit-scenario-bytes = 시나리오가 한도인 1 MB보다 깁니다.
limit-repeat-depth = `repeat`의 중첩이 한도인 16단보다 깊습니다.
limit-scenario-work = 시나리오의 명령, 틱, `repeat` 반복이 한도인 1천만 번을 넘습니다.
limit-scenario-effort = 실행 중에 엔티티나 대기 항목을 살펴본 횟수가 한도인 5억 번을 넘습니다.
limit-memory = 기록이 메모리 한도(2 GB 또는 쓸 수 있는 만큼)에 비해 너무 큽니다.
limit-events = 기록이 한도인 이벤트 2천만 개를 넘습니다.
limit-streamed-events = 트레이스가 이벤트 한도 20억 개를 넘습니다.
limit-link-bytes = 내용이 한도인 1 MB보다 큽니다.
limit-slots = 한도인 슬롯 100만 개를 넘습니다.
limit-event-bytes = 이 이벤트가 한도인 1 MB보다 깁니다.
limit-journal-row = 저널의 이 행이 한도인 8 MB보다 깁니다.
limit-json-depth = 이 이벤트의 JSON 중첩이 한도인 64단보다 깊습니다.
limit-call-depth = 호출의 중첩이 한도인 1,024단보다 깊습니다. 모든 `call`에 `return`이 있습니까?
limit-trace-bytes = 트레이스가 한도인 2 GB보다 큽니다.

limit-lesson-bytes = 레슨이 한도인 1 MB보다 깁니다.
limit-lesson-pages = 레슨이 한도인 100페이지를 넘습니다.
limit-lesson-events = 실행이 레슨의 한도인 이벤트 200,000개를 넘거나, 그만큼의 시간이나 메모리를 씁니다.
limit-lesson-total = 여기까지의 페이지 실행을 합하면 레슨의 한도인 이벤트 200만 개를 넘습니다.
limit-program-bytes = 트레이스에 담긴 소스 파일과 프레임이 한도인 256 MB를 넘습니다.
