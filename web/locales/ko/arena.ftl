arena-slot = 슬롯 { $name }
arena-generation = { $generation }세대
arena-hp = HP { $hp }
arena-flight = { $item }, T{ $due } 예정
arena-more-slots = 그리지 않은 슬롯: { $count }
arena-more-hits = 그리지 않은 공격: { $count }
