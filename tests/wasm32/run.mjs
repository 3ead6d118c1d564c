// node run.mjs MODULE [ARGUMENT...]: runs a WASI program with only its arguments, the standard streams and a
// clock. Node's own WASI module would give it more, and crashes Node 20 on long runs.
import { readFileSync, writeFileSync } from "node:fs";

const words = process.argv.slice(2).map((word) => Buffer.from(`${word}\0`));
let input = readFileSync(0);
const bytes = (start, length) => Buffer.from(instance.exports.memory.buffer, start, length);
const readWord = (address) => bytes(address, 4).readUInt32LE();
const writeWord = (address, value) => bytes(address, 4).writeUInt32LE(value);

// Passes each buffer of a list to `move`, which says how many bytes it moved.
function transfer(list, count, result, move) {
  let moved = 0;
  for (let i = 0; i < count; i++) moved += move(bytes(readWord(list + 8 * i), readWord(list + 8 * i + 4)));
  writeWord(result, moved);
}

const calls = {
  args_sizes_get(count, size) {
    writeWord(count, words.length);
    writeWord(size, Buffer.concat(words).length);
  },
  args_get(pointers, next) {
    for (const [i, word] of words.entries()) {
      writeWord(pointers + 4 * i, next);
      next += word.copy(bytes(next, word.length));
    }
  },
  clock_time_get(_clock, _precision, result) {
    bytes(result, 8).writeBigUInt64LE(process.hrtime.bigint());
  },
  fd_read(_stream, list, count, result) {
    transfer(list, count, result, (buffer) => {
      const length = input.copy(buffer);
      input = input.subarray(length);
      return length;
    });
  },
  fd_write(stream, list, count, result) {
    transfer(list, count, result, (buffer) => {
      writeFileSync(stream, buffer);
      return buffer.length;
    });
  },
  proc_exit: (status) => process.exit(status),
};

const BAD_DESCRIPTOR = 8;
const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const imports = WebAssembly.Module.imports(module).map(({ name }) => [name, calls[name] ?? (() => BAD_DESCRIPTOR)]);
const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: Object.fromEntries(imports) });
instance.exports._start();
