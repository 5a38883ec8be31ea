// Load and call the compiled kernel. web/solver_module.py builds it, and plans its memory.

const ADDRESS = new URL("solver.wasm", import.meta.url);
const RAISED = -(2n ** 63n);
const OFFSET_BYTES = 4;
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

/** A Kernel runs the compiled solver. It must be given sound text, in the standard spelling. */
class Kernel {
  constructor(exports, buffer, plan) {
    Object.assign(this, { exports, plan });
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
  }

  /** Return a layout's verdict, nodes and solution. The caller must replay the solution. */
  decide(layout, nodeLimit, isSteady = false) {
    const { arrays, fields, verdicts } = this.plan;
    const endOfLayout = arrays.offsets[0] + OFFSET_BYTES;
    this.view.setInt32(endOfLayout, layout.length, true);
    this.view.setBigInt64(fields.node_limit, BigInt(nodeLimit), true);
    const tables = [arrays.scratch, arrays.slots, arrays.nogoods];
    const given = [this.#put("layout", layout), arrays.offsets, 0, Number(isSteady)];
    this.#call("decide_batch", ...tables, ...given, arrays.decision, arrays.text);
    const verdict = verdicts[this.#number(fields.outcome)] ?? "unknown";
    return {
      verdict,
      nodes: verdict === "unknown" ? nodeLimit : this.#number(fields.nodes),
      solution: verdict === "winnable" ? this.#text(this.#number(fields.text_end)) : null,
    };
  }

  shorten(layout, solution, isForPar) {
    const { arrays } = this.plan;
    const tables = [arrays.scratch, arrays.beam_slots, arrays.beam_nogoods, arrays.room];
    const given = [this.#put("layout", layout), Number(isForPar), this.#put("text", solution)];
    const end = this.#call("shorten_line", ...tables, ...given, arrays.bound);
    return { solution: this.#text(end), lowerBound: this.#number(arrays.bound[0]) };
  }

  /** Call a compiled function. Each argument is a number, or an array's address and length. */
  #call(name, ...given) {
    const [words] = this.plan.arrays.words;
    for (const [place, word] of given.flat().entries())
      this.view.setBigInt64(words + WORD_BYTES * place, BigInt(word), true);
    const answer = this.exports[`entry_${name}`](words);
    if (answer === RAISED) throw new Error(`${name} failed in compiled code, which is a bug`);
    return Number(answer);
  }

  #put(name, text) {
    const [address] = this.plan.arrays[name];
    this.bytes.set(new TextEncoder().encode(text), address);
    return [address, text.length];
  }

  #text(length) {
    const [address] = this.plan.arrays.text;
    return new TextDecoder().decode(this.bytes.subarray(address, address + length));
  }

  #number(address) {
    return Number(this.view.getBigInt64(address, true));
  }
}
