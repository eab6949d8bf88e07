## runner.rs

recorded-no-refusal = 거부 없음
recorded-same-events = 같은 이벤트
recorded-different-events = 다른 이벤트

## values.rs

recorded-error = Err({ $error })

## words.rs

recorded-go-on = 계속 진행
recorded-apply = 적용
recorded-drop = 버림
recorded-drop-it = 버림
recorded-skip-it = 건너뜀
recorded-a-wall = 벽
recorded-same-generation = 같은 세대인가?
recorded-never-spawned = { $name }은(는) 생성된 적이 없습니다
recorded-at-least = { $term }은(는) { $least } 이상이어야 합니다
recorded-list = { $first }, { $next }
