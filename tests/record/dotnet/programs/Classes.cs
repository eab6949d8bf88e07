Animal pet = new Dog("Rex") { Age = 3 };
pet.Age++;
pet.Weight = -4;
var sound = pet.Speak();
Console.WriteLine($"pet.Name={pet.Name}\npet.Age={pet.Age}\npet.weight={pet.Weight}\nsound={sound}");

abstract class Animal
{
    private int weight = 1;

    public Animal(string name)
    {
        Name = name;
    }

    public string Name { get; }
    public int Age { get; set; }
    public int Weight
    {
        get => weight;
        set => weight = Math.Max(0, value);
    }

    public abstract string Speak();
}

class Dog(string name) : Animal(name)
{
    public override string Speak()
    {
        Console.WriteLine($"this.Age={Age}");
        return Name + " barks";
    }
}
