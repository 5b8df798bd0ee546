import type { Client, Table } from "continental-client";
import { useEffect, useState, useSyncExternalStore } from "react";

/** Sits at a table while the component is mounted. `table` is undefined until it has a view. */
export function useTable(client: Client, id: string) {
  const [table, setTable] = useState<Table>();
  const [failure, setFailure] = useState<Error>();
  useEffect(() => {
    const joined = client.table(id, { comeBack: false });
    let isMounted = true;
    joined.join().then(
      () => isMounted && setTable(joined),
      (error) => isMounted && setFailure(error),
    );
    return () => {
      isMounted = false;
      joined.leave({ keepSeat: true }).catch(console.warn); // A plain `leave` would hand the seat to a house bot.
    };
  }, [client, id]);
  return { table: table?.id === id ? table : undefined, failure };
}

/** Renders again whenever the view, the prompt or the connection changes. */
export const useTableState = (table: Table) => useSyncExternalStore(table.subscribe, () => table.state);
