import { kernelLinker } from './kernel-linker.ts';

/** The imports that every thread's instance of the module needs. */
export function threadImports(memory: WebAssembly.Memory, instance: () => WebAssembly.Instance) {
  const wordAt = (pointer: number) => new Int32Array(memory.buffer, pointer >>> 0, 1);
  return {
    ss_host_link: kernelLinker(memory, instance),
    ss_host_sleep_while: (word: number, value: number) => void Atomics.wait(wordAt(word), 0, value),
    ss_host_wake_all: (word: number) => void Atomics.notify(wordAt(word), 0),
  };
}
