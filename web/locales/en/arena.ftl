arena-slot = slot { $name }
arena-generation = gen { $generation }
arena-hp = { $hp } HP
arena-flight = { $item }, due T{ $due }
arena-more-slots = Slots not drawn: { $count }
arena-more-hits = Hits not drawn: { $count }
