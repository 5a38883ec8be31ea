// Answer the questions of library_test.py as ask.c does, through BakersDozen.cs.

using System;
using BakersDozen;

static class Ask
{
    static void Main()
    {
        var solver = new Solver();
        for (string question; (question = Console.ReadLine()) != null;)
        {
            string[] fields = question.Split('\t');
            solver.Rules = (Rules)int.Parse(fields[1]);
            long limit = long.Parse(fields[2]);
            try
            {
                Answer found = fields[0] == "solve"
                    ? solver.Solve(fields[3], limit)
                    : solver.Hint(fields[3], fields[4], limit);
                Console.WriteLine($"{(int)found.Verdict} {found.Line}{TextOf(found.Mistake)}");
            }
            catch (ArgumentException refusal)
            {
                Console.WriteLine($"-1 {refusal.Message}");
            }
            GC.Collect(); // it may move the solver's memory, which must do no harm
        }
    }

    static string TextOf(Mistake mistake) =>
        mistake == null ? "" : $"{mistake.Number} {mistake.Move} {mistake.Better}";
}
