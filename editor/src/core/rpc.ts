// JSON-RPC over a WebSocket that reconnects by itself.
import type { Notifications } from "./protocol";

type Events = Notifications & { connection: boolean };

interface Message {
  id?: number | null;
  method?: keyof Notifications;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

const RETRY_MILLISECONDS = 1000;
const events = new EventTarget();
const waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
let socket: WebSocket | undefined;
let lastId = 0;

function emit(name: keyof Events, detail: unknown): void {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

/** Gives the function that stops listening. */
export function listen<Name extends keyof Events>(name: Name, listener: (params: Events[Name]) => void): () => void {
  const handle = (event: Event): void => listener((event as CustomEvent<Events[Name]>).detail);
  events.addEventListener(name, handle);
  return () => events.removeEventListener(name, handle);
}

function receive({ id: given, method, params, result, error }: Message): void {
  if (method) return emit(method, params);
  // The answer to a call that could not be read has no id, but answers come in order.
  const id = given ?? waiting.keys().next().value ?? 0;
  if (error) waiting.get(id)?.reject(new Error(error.message));
  else waiting.get(id)?.resolve(result);
  waiting.delete(id);
}

export function connect(): void {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  socket = new WebSocket(`ws://${location.host}/rpc?token=${encodeURIComponent(token)}`);
  socket.onopen = () => emit("connection", true);
  socket.onmessage = (event: MessageEvent<string>) => receive(JSON.parse(event.data) as Message);
  socket.onclose = () => {
    for (const call of waiting.values()) call.reject(new Error("the connection was lost"));
    waiting.clear();
    emit("connection", false);
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

export function call<Result = null>(method: string, params: object = {}): Promise<Result> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(new Error("not connected"));
    waiting.set(++lastId, { resolve: resolve as (result: unknown) => void, reject });
    socket.send(JSON.stringify({ jsonrpc: "2.0", id: lastId, method, params }));
  });
}
