// State that draws again whichever components have read it.

import type { Signal } from "@preact/signals";
import { effect, signal } from "@preact/signals";

/**
 * Backs a field by a signal: `@reactive accessor name = value`. Only assigning counts as a change, so replace an array
 * or an object instead of changing it.
 */
export function reactive<This, T>(
  field: ClassAccessorDecoratorTarget<This, T>,
  _: ClassAccessorDecoratorContext<This, T>,
): ClassAccessorDecoratorResult<This, T> {
  const signalOf = (owner: This) => field.get.call(owner) as Signal<T>;
  return {
    init: (value) => signal(value) as T,
    get() {
      return signalOf(this).value;
    },
    set(value) {
      signalOf(this).value = value;
    },
  };
}

/** A reactive value that goes away by itself, a while after it was last set. */
export class Expiring<T> {
  readonly #current = signal<T>();
  #timer = 0;

  constructor(private readonly lifeMs: number) {}

  get value() {
    return this.#current.value;
  }

  set value(value) {
    this.#current.value = value;
    clearTimeout(this.#timer);
    if (value === undefined) return;
    this.#timer = setTimeout(() => {
      this.#current.value = undefined;
    }, this.lifeMs);
  }
}

/** Ends when a condition on reactive state holds. */
export async function until(holds: () => boolean) {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => (holds() ? resolve() : undefined));
  });
  stop();
}
