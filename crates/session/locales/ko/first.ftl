first-puzzle = 새 고블린이 HP를 { $amount } 잃습니다. 아무도 공격하지 않았습니다.
first-thrown = { $count ->
   *[other] 화염구가 { $meant }에게 날아가고 있으며 { $count }틱 뒤에 떨어집니다. 그동안 무슨 일이 생기는지 보십시오.
}
first-gone = { $meant }이(가) 사라졌습니다.
first-heir = 새로 온 { $other }이(가) 그 슬롯 { $slot }을(를) 차지합니다.
first-flying = { $count ->
    [0] 화염구가 이제 떨어집니다.
    [1] 화염구는 계속 날아갑니다. 다음 틱에 누구에게 떨어지겠습니까?
   *[other] 화염구는 계속 날아갑니다.
}
first-struck = { $meant }을(를) 노린 화염구가 { $other }에게 맞았고, 남은 HP는 { $hp }입니다. 왜 그렇습니까?
first-guilty = 화염구는 고블린이 아니라 슬롯을 기억했습니다.
first-cause = 표시된 줄은 { $slot }만 저장했습니다. 그때는 { $meant }의 슬롯이었고, 화염구가 떨어질 때는 { $other }의 슬롯이었습니다.
first-fixed = 고쳤습니다. 화염구가 누구를 노렸는지 기억합니다.
first-mended = `capture`가 id에 세대를 더하고, `resolve`가 그 세대가 지났음을 알아챕니다. { $other }의 HP는 { $hp } 그대로입니다.
