// Load and call the compiled kernel. web/solver_module.py builds it, and plans its memory.

const ADDRESS = new URL("solver.wasm", import.meta.url);
const BAD_INPUT = -1;
const WORD_BYTES = 8;

async function moduleBytes() {
  // An import of Node's module would draw a warning from every bundler.
  if (ADDRESS.protocol === "file:")
    return globalThis.process.getBuiltinModule("node:fs").readFileSync(ADDRESS);
  const response = await fetch(ADDRESS);
  if (!response.ok) throw new Error(`solver.wasm could not be loaded (${response.status})`);
  return response.arrayBuffer();
}

export async function loadKernel() {
  const module = await WebAssembly.compile(await moduleBytes());
  const plan = JSON.parse(
    new TextDecoder().decode(WebAssembly.Module.customSections(module, "plan")[0]),
  );
  const memory = new WebAssembly.Memory({ initial: plan.pages, maximum: plan.pages });
  const stack = new WebAssembly.Global({ value: "i32", mutable: true }, plan.stackTop);
  const env = { __linear_memory: memory, __stack_pointer: stack };
  return new Kernel((await WebAssembly.instantiate(module, { env })).exports, memory.buffer, plan);
}

/** A Kernel makes the calls of solver/kernel/calls/, which replay each line that they give. */
class Kernel {
  constructor(exports, buffer, plan) {
    Object.assign(this, { exports, plan });
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
  }

  /** Return a call's `verdict`, `answer` and `report`. Throw at an illegal move. */
  call(job, { layout, rules, nodeLimit }, moves = "") {
    const { arrays, jobs, verdicts, games, takeBack, unburiedKings } = this.plan;
    const flags =
      games[rules.game] + takeBack * rules.takeBack + unburiedKings * rules.unburiedKings;
    const game = [this.#put("layout", layout), this.#put("moves", moves)];
    const given = [jobs[job], arrays.memory, flags, ...game, nodeLimit, arrays.answer];
    const [words] = arrays.words;
    for (const [place, word] of given.flat().entries())
      this.view.setBigInt64(words + WORD_BYTES * place, BigInt(word), true);

    const code = Number(this.exports.entry_answer_call(words));
    const [answer, report] = [this.#answer(), this.#report()];
    if (code === BAD_INPUT) throw Object.assign(new Error(answer), { number: report.move_number });
    if (!verdicts[code]) throw new Error("the solver failed in compiled code, which is a bug");
    return { verdict: verdicts[code], answer, report };
  }

  tierOf(difficulty) {
    return this.plan.tiers.findLast(([, least]) => difficulty >= least)[0];
  }

  /** Copy a text into its array, and return its address and length. */
  #put(name, text) {
    const [address, size] = this.plan.arrays[name];
    const encoded = new TextEncoder().encode(text);
    this.bytes.subarray(address, address + size).set(encoded);
    return [address, encoded.length];
  }

  #answer() {
    const [address] = this.plan.arrays.answer;
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  #report() {
    const report = {};
    for (const [name, address] of Object.entries(this.plan.report))
      report[name] = Number(this.view.getBigInt64(address, true));
    return report;
  }
}
