using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>The code that a method gains. It is put in only at the end, so a method that cannot be woven stays whole.</summary>
internal sealed class Patch(MethodDefinition method)
{
    private static readonly Dictionary<OpCode, OpCode> LongJumps = LongFormsOfJumps();

    public readonly List<Instruction> Entry = [];
    private readonly Dictionary<Instruction, List<Instruction>> before = [];
    private readonly Dictionary<Instruction, List<Instruction>> after = [];

    /// <summary>Nothing may come between an instruction and its prefix.</summary>
    public List<Instruction> Before(Instruction instruction) =>
        instruction.Previous?.OpCode.OpCodeType == OpCodeType.Prefix ? Before(instruction.Previous) : ListFor(before, instruction);

    public List<Instruction> After(Instruction instruction) => ListFor(after, instruction);

    public void Apply()
    {
        var body = method.Body.Instructions;
        var originals = body.ToList();
        var index = 0;
        Insert(Entry, ref index);
        foreach (var instruction in originals)
        {
            if (LongJumps.TryGetValue(instruction.OpCode, out var longForm)) instruction.OpCode = longForm;
            // The frame must be left after the call.
            if (instruction.OpCode.Code == Code.Tail) instruction.OpCode = OpCodes.Nop;
            index++;
            if (before.TryGetValue(instruction, out var earlier) && earlier.Count > 0) Insert([.. earlier, Vacate(instruction)], ref index);
            Insert(after.GetValueOrDefault(instruction) ?? [], ref index);
        }
        method.Body.InitLocals = true;
    }

    /// <summary>Jumps, handlers and lines point at the instruction, so that stays in front, and a copy does its work.</summary>
    private static Instruction Vacate(Instruction instruction)
    {
        var copy = Instruction.Create(OpCodes.Nop);
        (copy.OpCode, copy.Operand) = (instruction.OpCode, instruction.Operand);
        (instruction.OpCode, instruction.Operand) = (OpCodes.Nop, null);
        return copy;
    }

    private static List<Instruction> ListFor(Dictionary<Instruction, List<Instruction>> lists, Instruction instruction) =>
        lists.TryGetValue(instruction, out var known) ? known : lists[instruction] = [];

    private static Dictionary<OpCode, OpCode> LongFormsOfJumps()
    {
        var all = typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Name);
        return all.Values.Where(code => code.OperandType == OperandType.ShortInlineBrTarget).ToDictionary(code => code, code => all[code.Name[..^2]]);
    }

    private void Insert(List<Instruction> instructions, ref int index)
    {
        foreach (var instruction in instructions) method.Body.Instructions.Insert(index++, instruction);
    }
}
