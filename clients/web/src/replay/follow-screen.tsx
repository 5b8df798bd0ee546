// Watching a game at a pace that a person can follow. It needs no name.

import type { AnyEvent, View } from "continental-client";
import { ClientError } from "continental-client";
import { useEffect, useState } from "preact/hooks";
import { account, newClient } from "../account/account";
import { pages } from "../league/membership";
import { whyGone } from "../league/table-news";
import { Sentence } from "../shared/card";
import { Message } from "../shared/message";
import { useQuery } from "../shared/query";
import { router, START } from "../shared/router";
import { showMoves } from "../table/card-animations";
import type { Line } from "../table/log";
import { logged, namesAt } from "../table/log";
import { toldLines } from "../table/log-lines";
import { TableLayout } from "../table/table-layout";
import { t } from "../text";
import { isWorthShowing } from "./record";
import { ReplayScreen } from "./replay-screen";
import { MOVE_MS, Stage } from "./stage";

/** A game that ends before so many of its moves have been shown is played from its start instead. */
const FEW_MOVES = 10;
const RESULT_MS = 5_000;

type Move = { view: View; events: AnyEvent[] };
type Shown = { view?: View; log: Line[]; isOver?: boolean; failure?: ClientError };

/** Queues the table's moves, and shows one at a time. */
function usePacedTable(id: string) {
  const [shown, setShown] = useState<Shown>({ log: [] });
  useEffect(() => {
    // A connection of its own, so that a visitor does not become this browser's player.
    const client = newClient({ token: account.token });
    const moves: Move[] = [];
    let [count, timer] = [0, 0];
    const showNext = () => {
      const move = moves.shift();
      timer = move ? window.setTimeout(showNext, move.view.ended ? RESULT_MS : MOVE_MS) : 0;
      if (!move) return;
      count += 1;
      showMoves(move.events, undefined);
      setShown((last) => ({ ...last, view: move.view, log: logged(last.log, move.events, namesAt(last.view)) }));
    };
    const follow = async () => {
      const table = client.table(id, {
        onFrame: (frame, { view }) => {
          if (frame.type === "snapshot") moves.push({ view, events: [] });
          if (frame.type === "update" && isWorthShowing(frame.events)) moves.push({ view, events: frame.events });
          if (!timer) showNext();
        },
      });
      await table.watch();
      await table.untilOver();
      client.close();
      if (count >= FEW_MOVES) return;
      moves.length = 0;
      setShown((last) => ({ ...last, isOver: true }));
    };
    follow().catch((failure) => {
      if (!(failure instanceof ClientError)) throw failure;
      setShown((last) => ({ ...last, failure }));
    });
    return () => {
      clearTimeout(timer);
      client.close();
    };
  }, [id]);
  return shown;
}

export function FollowScreen({ id }: { id: string }) {
  // A game that is over needs no connection.
  const { answer, failure } = useQuery(() => pages.result(id), [id]);
  if (answer) return <ReplayScreen id={id} autoplay />;
  return failure ? <PacedTable id={id} /> : <Message text={t.connecting} />;
}

function PacedTable({ id }: { id: string }) {
  const { view, log, isOver, failure } = usePacedTable(id);
  if (isOver) return <ReplayScreen id={id} autoplay />;
  if (failure) return <Message text={whyGone(failure, view)} failed />;
  if (!view || view.status === "waiting") return <Message text={view ? t.league.live.notBegun : t.connecting} />;
  const lines = toldLines(log, view, undefined);
  const detail = (
    <p class="detail">
      <Sentence text={lines.at(-1)?.text ?? ""} />
    </p>
  );
  return (
    <TableLayout view={view} lines={lines} label={t.frame.watching} onLeave={() => router.go(START)}>
      <Stage view={view} detail={detail}>
        <a class="button" href={`#replay=${id}`}>
          {t.result.replay}
        </a>
      </Stage>
    </TableLayout>
  );
}
