## commands.rs

rooms-second-map = 시나리오에 맵은 하나뿐이며, 이미 요청했습니다
rooms-no-rooms = 맵에는 방이 1개 이상 있어야 합니다
rooms-many-rooms = 맵 하나의 방 한도는 { $most }개입니다
rooms-taken = { $room }의 { $way }에는 이미 { $other }이(가) 있습니다
rooms-no-map = 아직 맵이 없습니다. generate로 요청하십시오
rooms-all-placed = 모든 방을 이미 놓았습니다
rooms-no-start = 출발할 방이 없습니다. tick이 첫 방을 놓습니다
rooms-not-placed = { $name }은(는) 아직 놓이지 않았습니다

## notes.rs

rooms-rooms = 방
rooms-borders = 경계
rooms-entrance = 출입구
rooms-up = 위쪽
rooms-left = 왼쪽
rooms-down = 아래쪽
rooms-right = 오른쪽
rooms-no-direction = 없는 방향
rooms-wall = 벽
rooms-direction = { $index } ({ $way })
rooms-none = 없음
rooms-entry = { $room }.{ $array }[{ $index }] = { $found }
rooms-in-range = 인덱스가 범위 안인가?
rooms-use-it = 사용
rooms-log-skip = T{ $now } 건너뜀 인덱스 { $index }, 길이가 4인 배열의 끝을 넘음
rooms-has-free-side = 빈 면이 있는가?
rooms-free-sides = { $room }: { $sides }
rooms-go-back = 되돌아감
rooms-room = 방 { $number }
rooms-log-place = T{ $now } 배치 { $id }, 위치 { $cell }
rooms-log-relink = T{ $now } 다시 연결 { $room } { $side } → { $other }
rooms-has-link = 그쪽에 이웃이 있는가?
rooms-an-entrance = 출입구
rooms-is-cached = 이미 캐시에 있는가?
rooms-return-it = 그것을 반환
rooms-spawn-one = 새로 생성
rooms-log-cached = T{ $now } 캐시 사용 { $kind } { $border }, { $room } { $side }
rooms-border = { $room } { $side } { $kind }
rooms-log-spawn = T{ $now } 생성 { $kind } { $id }, { $room } { $side }, 위치 { $edge }
rooms-has-sharer = 함께 쓸 방이 있는가?
rooms-share-it = 공유
rooms-keep-it = 혼자 보관
rooms-log-share = T{ $now } 공유 { $border }, { $other } { $side }(으)로
rooms-side-detail = { $room }의 { $side } 면은 { $edge }에 있는데, 그 경계 { $border }은(는) { $stands }에 있습니다
rooms-rule-side = 한 면의 경계는 그 면에 선다
rooms-rule-links = 맞닿은 방은 양방향으로 이어진다
rooms-links-detail = { $room }의 { $side } 링크는 { $own }, { $other }의 { $back } 링크는 { $theirs }입니다
rooms-rule-shared = 두 방은 그 사이의 경계를 함께 가진다
rooms-shared-detail = { $room }의 { $side } 경계는 { $own }, { $other }의 { $back } 경계는 { $theirs }입니다
rooms-and = { $first }과(와) { $next }
rooms-rule-alone = 한 자리에 경계가 둘 서지 않는다
rooms-alone-detail = { $edge }에 { $borders }이(가) 있습니다
