import type { CommitPorts } from '../../src/archive/append.js';

export type Step = (name: string) => void;

/** `work`, with a step just before and just after it. */
export function stepped<A extends unknown[], R>(name: string, work: (...args: A) => Promise<R>, step: Step) {
  return async (...args: A): Promise<R> => {
    step(`before ${name}`);
    const result = await work(...args);
    step(`after ${name}`);
    return result;
  };
}

/** The same ports, calling `step` around everything that a commit asks of them. */
export function steppedPorts(ports: CommitPorts, step: Step): CommitPorts {
  const { store, signer } = ports;
  return {
    ...ports,
    signer: { publicKey: stepped('publicKey', signer.publicKey, step), sign: stepped('sign', signer.sign, step) },
    store: {
      ...store,
      list: stepped('list', store.list, step),
      create: stepped('create', store.create, step),
      ranges: (object) => ({ ...store.ranges(object), tail: stepped('tail', store.ranges(object).tail, step) }),
    },
  };
}
