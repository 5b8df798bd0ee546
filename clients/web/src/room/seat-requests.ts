// Who is waiting for a seat at a hosted table. The server keeps no list, so those who wait say so again and again.

import { computed, effect } from "@preact/signals";
import type { AnyFrame } from "continental-client";
import { reactive } from "../shared/reactive";
import type { Session } from "../table/session";
import { isolated, t } from "../text";

const REPEAT_MS = 15_000;
const LAPSE_MS = 3 * REPEAT_MS;

export class SeatRequests {
  /** Those who are waiting, in the order of their coming. */
  @reactive accessor names: string[] = [];
  readonly #lapses = new Map<string, number>();
  readonly #stop: () => void;

  constructor(session: Session) {
    const isWaiting = computed(() => {
      const { wasTurnedAway, seat, view } = session;
      return Boolean(wasTurnedAway && seat === undefined && view?.hosted && view.status !== "finished");
    });
    const isHostHere = computed(() => session.online?.includes(session.view?.host ?? -1));
    // One that fails is made good by the next, or by the lapse.
    const send = (on: boolean) =>
      session.client.request("want_seat", { table: session.id, on }, { patienceMs: 0 }).catch(() => {});
    this.#stop = effect(() => {
      if (!isWaiting.value || !isHostHere.value) return undefined;
      send(true);
      const timer = setInterval(() => send(true), REPEAT_MS);
      return () => {
        clearInterval(timer);
        send(false);
      };
    });
  }

  receive(frame: AnyFrame) {
    if (frame.type !== "seat_wanted") return;
    const { name, on } = frame;
    clearTimeout(this.#lapses.get(name));
    if (!on) return this.#forget(name);
    this.#lapses.set(
      name,
      setTimeout(() => this.#forget(name), LAPSE_MS),
    );
    this.names = [...this.#lapses.keys()];
  }

  close() {
    this.#stop();
  }

  #forget(name: string) {
    this.#lapses.delete(name);
    this.names = [...this.#lapses.keys()];
  }
}

const MOST_NAMED = 3;

/** For the host alone, who can do something about it. */
export function waitingInWords({ isHost, seatRequests: { names }, view }: Session) {
  if (!isHost || !names.length || view?.winners) return undefined;
  const more = names.length > MOST_NAMED ? [`+${names.length - MOST_NAMED}`] : [];
  return t.room.wantSeats([...names.slice(0, MOST_NAMED).map(isolated), ...more]);
}
