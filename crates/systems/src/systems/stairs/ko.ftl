stairs-title = 계단
stairs-summary = 죽은 몬스터가 대기 목록에서 걸어 나옵니다.

stairs-switch-arrival = 죽은 몬스터의 도착을 막는 방법: 목록에서 나올 때 검사, 죽을 때 목록 정리, 또는 없음.

stairs-command-floor = end가 나올 때까지 텍스트 행으로 층을 그립니다
stairs-command-monster = 타일에 몬스터를 놓습니다
stairs-command-go = 방향 키를 눌러 공격하거나 이동합니다
stairs-command-stairs = 플레이어가 서 있는 계단을 이용합니다
