## Mistakes in a lesson that has programs

lesson-later-directive = { $found }을(를) 쓰려면 첫 줄이 `@lesson 2`여야 합니다.
lesson-no-block = 백틱 세 개 뒤에 { $marks }(이)라고 적은 코드 블록이 필요합니다.
lesson-no-claim = 테스트에는 무엇이 성립해야 하는지 말하는 문장이 필요합니다. 실패한 학습자에게 그 문장을 보여 줍니다.
lesson-same-name = { $name }(이)라는 이름은 이미 쓰였습니다.
lesson-edit-line = 수정의 각 줄은 `-`, `+` 또는 공백으로 시작합니다.
lesson-edit-fits = { $count ->
    [0] 프로그램에는 이 수정의 앞부분 뒤에 이 줄들이 이 순서로 나오지 않습니다.
   *[other] 이 줄들은 프로그램의 { $count }곳에 맞습니다. 위나 아래의 줄을 앞에 공백을 붙여 덧붙이십시오.
}
lesson-program-panels = 프로그램 페이지에는 source, variables, flow, output을 보일 수 있습니다. `@show`로 지정하십시오.
lesson-scenario-panels = 시나리오 페이지에는 variables와 output이 없습니다. `@show`로 패널을 지정하십시오.
lesson-not-for-programs = 이 종류의 질문은 시나리오용입니다. 프로그램에는 value, count calls, count logs, result, line, writer, stop, guilty, fix, choice를 씁니다.
lesson-only-for-programs = 이 종류의 질문에는 `@program`이 필요합니다.
lesson-no-variable = 그 시점의 프로그램에는 { $path }이(가) 없습니다.
lesson-not-in-program = 프로그램에 { $found }이(가) 없습니다.
lesson-no-stop = 그곳에서 처음 멈추는 중단점이 없습니다. 그곳에 이르는 줄이 모두 그 전에도 실행됩니다. `@at`을 그 뒤로 옮기고, 시점은 `#2`처럼 실행의 처음부터 세십시오.
lesson-lines-with = { $count ->
    [0] 이 텍스트가 있는 줄이 프로그램에 없습니다.
   *[other] 프로그램의 { $count }줄에 이 텍스트가 있습니다. 더 길게 적으십시오.
}
lesson-needs-edits = 고치기 문제에는 수정하지 않은 프로그램과, 그 뒤의 `@edit`와 `@test`가 필요합니다.
lesson-no-edit-passes = 모든 `@test`를 통과하는 `@edit`가 없습니다.
lesson-test-error = 통과하는 `@edit`가 없습니다. 테스트를 실행하면 이 오류가 납니다: { $error }
lesson-tests-pass = 프로그램이 지금 그대로 모든 `@test`를 통과하므로 고칠 것이 없습니다.
lesson-did-not-start = 프로그램이 시작되지 않습니다: { $error }
lesson-unrecorded = 이 { $language } 코드는 기록이 없거나 기록한 뒤에 바뀌었습니다. `tickscope lesson FILE --record`를 실행하십시오.

## Standard questions

when-line = { $line }번 줄을 실행하기 직전에
ask-prints = { $when } 프로그램은 { $what }을(를) 몇 번 출력했습니까?
ask-next-line = { $line }번 줄 다음에는 어느 줄이 실행됩니까?
ask-last-writer = { $what }에 마지막으로 값을 쓴 줄은 어느 것입니까?
ask-stop = 어느 줄에 중단점을 두어야 원인에서 처음 멈춥니까?
ask-guilty = 잘못된 줄은 어느 것입니까?
ask-repair = 원인이 없어지도록 프로그램을 고치십시오.

## Why an answer is wrong

wrong-line-marked = 그것은 표시된 줄 자신입니다. 프로그램은 거기서 어디로 갑니까?
wrong-line-before = 그 줄은 앞서 실행된 적이 있지만 지금 올 줄은 아닙니다.
wrong-never-writes = 그 줄은 이 { $what }에 값을 쓰지 않았습니다. 변수 패널에서 그 값을 고르고 이유를 읽으십시오.
wrong-wrote-earlier = 그 줄도 { $what }에 값을 썼지만, 그 뒤에 다른 줄이 다시 썼습니다.
wrong-never-stops = 그곳의 중단점은 멈추지 않습니다. 여기서부터는 그 줄에 이르지 않습니다.
wrong-stops-early = 너무 일찍 멈춥니다. 그때는 아직 잘못된 것이 없습니다. 잘못될 때 처음 실행되는 줄을 찾으십시오.
wrong-stops-outside = 그 줄은 호출을 거쳐 그곳에 이릅니다. 거기서 안으로 들어가 더 가까이에서 멈추십시오.
wrong-stops-late = 너무 늦게 멈춥니다. 그때는 이미 잘못된 뒤입니다.
wrong-never-runs = 그 줄은 실행되지 않습니다.
wrong-innocent = 그 줄은 받은 값으로 제 일을 합니다. 잘못된 값은 어디서 왔습니까?
wrong-breaks = 이제 프로그램이 이 오류로 끝납니다: { $error }
wrong-never-ends = 프로그램이 끝까지 가지 않아서 테스트를 실행하지 못했습니다.
wrong-test = 숨은 테스트가 실패합니다. 다음이 성립해야 합니다.
wrong-test-prints = 프로그램은 { $line }을(를) 출력하고, 숨은 테스트가 실패합니다. 다음이 성립해야 합니다.
wrong-test-hidden = 이제 출력은 맞지만 증상만 사라졌습니다. 다음 숨은 테스트가 실패합니다.
wrong-test-throws = 숨은 테스트가 오류 { $error }(으)로 끝납니다. 다음이 성립해야 합니다.

## Hand-ins

marks-damaged = 파일이 잘렸거나 손상되어 제외했습니다. 학생에게 다시 저장해 달라고 하십시오.
marks-not-a-hand-in = 제출 파일이 아니어서 제외했습니다.
marks-version = 파일의 형식은 { $found }인데 이 Tickscope는 형식 { $known }을(를) 읽습니다. 제외했습니다.
marks-misfit = { $page }쪽의 답이 레슨과 맞지 않아 제외했습니다.
marks-no-lesson = 레슨 { $title }의 제출 파일입니다. 과제를 낼 때의 레슨 파일도 함께 주십시오.
marks-unplayable = 그 레슨을 실행할 수 없습니다. { $cause }
marks-repeated = { $other }과(와) 같은 파일이어서 한 번만 셉니다.
marks-same-name = { $other }과(와) 이름은 같고 답은 다릅니다. 둘 다 표에 있습니다.
