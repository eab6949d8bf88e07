## Baselines

baseline-not-one = 기준선 파일이 아닙니다. `tickscope check --write-baseline`으로 만들 수 있습니다.
baseline-version = 이 기준선은 버전 { $version }(이)라서 이 Tickscope 릴리스에서는 읽을 수 없습니다.
baseline-broken = 기준선이 손상되었습니다: { $reason }.
baseline-stale = 기준선에는 있지만 이번 실행에는 없습니다: { $entry }
baseline-guessed = 기준선 항목 { $count }개는 소스 줄로 확인하지 못한 채 짝지었습니다. 알려진 문제의 자리를 새 문제가 차지했다면 그대로 통과합니다.

## Source files

misfit-too-short = { $file }은(는) 기록할 때의 파일이 아니어서 소스 줄을 생략합니다. { $line }번째 줄이 없습니다.
misfit-no-code = { $file }은(는) 기록할 때의 파일이 아니어서 소스 줄을 생략합니다. { $line }번째 줄에 코드가 없습니다.
misfit-too-many-places = 트레이스의 소스 위치가 너무 많아 파일과 대조할 수 없으므로 소스 줄을 생략합니다.

## SARIF

sarif-help = 경고의 각 단계가 문제가 생긴 과정을 보여 줍니다. `tickscope check`는 이를 소스 줄과 함께 출력하고, `tickscope cut --finding N`은 한 단계씩 살펴볼 작은 트레이스를 만듭니다. 통과시키려면 `--write-baseline`이나 `--allow { $kind }`을(를) 쓰세요.
sarif-known = 기준선에 있습니다.
sarif-allowed = 허용된 종류입니다.
sarif-left-out = 자리가 부족해 결과 { $count }개를 생략했습니다.
sarif-failures = 시나리오 줄 { $count }개가 실패했으며, 이는 결과에 나오지 않습니다.

about-wrong-space = 참조를 저장한 공간이 아닌 곳에서 따라갑니다.
about-wrong-occupant = 슬롯이 재사용될 때처럼, 참조가 원래 대상이 아닌 생애에 도달합니다.
about-use-after-despawn = 이미 끝난 생애를 사용합니다.
about-double-despawn = 이미 끝난 생애를 다시 제거합니다.
about-id-collision = 아직 비지 않은 슬롯에 생애가 생성됩니다.
about-used-twice = 한 번만 써야 하는 항목을 이후의 틱에 다시 사용합니다.
about-lost-entry = 전달되어야 하는 항목이 한 번도 쓰이지 않고 컨테이너에서 사라집니다.
about-not-drained = 항목이 허용된 것보다 오래 컨테이너에 남아 있습니다.
about-failed-check = 프로그램 자체의 검사가 실패합니다.
about-inherited-state = 풀에서 나온 생애가 같은 슬롯의 이전 생애가 남긴 필드를 읽습니다.
about-failed-use = 엔진이 예외를 던질 때처럼, 사용이나 제거가 실패합니다.
about-fired-early = 예정된 때보다 먼저 항목을 따라갑니다.
about-held-twice = 한 번만 담아야 하는 컨테이너에 같은 항목을 다시 저장합니다.
about-missed-turn = 틱마다 써야 하는 항목이 한 틱 내내 쓰이지 않습니다.
about-dead-entry = 대상이 끝난 뒤에도 항목이 컨테이너에 너무 오래 남아 있습니다.
about-stale-reference = 대상이 끝난 뒤에도 공간이 허용하는 것보다 오래 참조를 들고 있습니다.
about-stored-dead = 이미 끝난 생애에 대한 참조를 저장합니다.
about-requested-twice = 한 생애의 제거를 두 번 요청합니다.
about-lost-field = 생애가 원래 있던 필드 없이 재개됩니다.
about-use-before-spawn = 대상이 아직 생성되지 않아 사용을 건너뛰고, 나중에도 다시 하지 않습니다.
