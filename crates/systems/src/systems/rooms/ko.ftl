rooms-title = 방
rooms-summary = 맵 생성기가 문을 두 번 만들고 엉뚱한 면에 놓습니다.

rooms-switch-directions = 경계의 위치를 링크와 같은 방향 표로 정할지, 별도의 표로 정할지 여부.
rooms-switch-opposite = 반대 방향을 구하는 식: (d + 2) % 4, 또는 d + 2 % 4.
rooms-switch-share-with = 새 경계를 받는 방: 마주 보는 방, 또는 뒤쪽 방.
rooms-switch-store-at = 그 방이 경계를 저장하는 면: 반대쪽 면, 또는 같은 쪽 면.
rooms-switch-neighbours = 서로 잇는 방: 맞닿은 방 전부, 또는 부모와 자식만.

rooms-command-generate = 방이 이만큼 있는 맵을 요청합니다
rooms-command-place = 한 틱을 진행하면서 나아갈 방향을 고릅니다
