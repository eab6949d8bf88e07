var world = new CombatWorld { TraceSink = Console.WriteLine };

var first = world.Spawn("Goblin-A", 100);
world.ScheduleDamage(first, 35, 3);
world.Tick();

world.Despawn(first);
var second = world.Spawn("Goblin-B", 100);
world.Tick();
world.Tick();

Console.WriteLine($"Goblin-B has {world.HpOf(second)} HP");

readonly record struct EntityId(int Slot);

record ScheduledDamage(EntityId Target, int Amount, int DueTick);

class Goblin(string name, int hp)
{
    public string Name { get; } = name;
    public int Hp { get; set; } = hp;
}

class EntityRegistry
{
    readonly Goblin?[] slots = new Goblin?[2];
    readonly Stack<int> free = new([1, 0]);

    public EntityId Add(Goblin goblin)
    {
        var id = new EntityId(free.Pop());
        slots[id.Slot] = goblin;
        return id;
    }

    public Goblin? Remove(EntityId id)
    {
        var goblin = slots[id.Slot];
        slots[id.Slot] = null;
        free.Push(id.Slot);
        return goblin;
    }

    public Goblin? Get(EntityId id) => slots[id.Slot];
}

class CombatWorld
{
    readonly EntityRegistry registry = new();
    readonly List<ScheduledDamage> pending = [];
    int now;

    public Action<string>? TraceSink { get; init; }

    public EntityId Spawn(string name, int hp) =>
        registry.Add(new Goblin(name, hp));

    public void Despawn(EntityId id) => registry.Remove(id);

    public int? HpOf(EntityId id) => registry.Get(id)?.Hp;

    public void ScheduleDamage(EntityId id, int amount, int delay)
    {
        pending.Add(new ScheduledDamage(id, amount, now + delay));
    }

    public void Tick()
    {
        now++;
        foreach (var hit in pending.ToArray())
        {
            if (hit.DueTick > now) continue;
            pending.Remove(hit);
            var goblin = registry.Get(hit.Target);
            if (goblin is null)
            {
                TraceSink?.Invoke($"T{now}: a hit is dropped");
                continue;
            }
            goblin.Hp -= hit.Amount;
            TraceSink?.Invoke($"T{now}: {goblin.Name} takes {hit.Amount}");
        }
    }
}
