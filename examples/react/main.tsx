import { type Client, connect, refusedWith, tableIdOf } from "continental-client";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Game } from "./game";
import { useTable } from "./use-table";

const server = new URLSearchParams(location.search).get("server") ?? "127.0.0.1:8765";
const root = createRoot(document.getElementById("root") as HTMLElement);

function App({ client, id }: { client: Client; id: string }) {
  const { table, failure } = useTable(client, id);
  return table ? <Game table={table} /> : <p role="status">{failure?.message ?? "Sitting down…"}</p>;
}

/** One client serves the whole page, so it is made outside React. Its token makes it the same player after a reload. */
async function start() {
  const client = await connect(server, { name: "Ada", token: localStorage.getItem(server) ?? undefined });
  localStorage.setItem(server, client.token);
  location.hash ||= `table=${await client.createTable({ rules: { players: 2 } })}`;
  root.render(
    <StrictMode>
      <App client={client} id={tableIdOf(location.href)} />
    </StrictMode>,
  );
}

function startAsNewPlayer() {
  localStorage.removeItem(server);
  location.assign(location.pathname + location.search);
}

start().catch((error) =>
  root.render(
    <p role="alert">
      {error.message}{" "}
      {refusedWith(error, "bad_token") && (
        <button type="button" onClick={startAsNewPlayer}>
          Start as a new player
        </button>
      )}
    </p>,
  ),
);
