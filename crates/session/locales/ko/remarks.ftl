remark-flow-end = 따라가는 값에 다음 단계가 없습니다.
remark-flow-start = 따라가는 값에 이전 단계가 없습니다.
remark-no-stop-ahead = 이 단계 뒤로는 그런 일이 다시 일어나지 않습니다.
remark-no-stop-behind = 이 단계 전에는 그런 일이 일어나지 않습니다.
link-misplaced = 링크가 이 실행에 없는 단계나 선택을 가리킵니다.
course-unknown = { $name }(이)라는 레슨은 없습니다.
