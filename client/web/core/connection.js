// One websocket that comes back by itself, and sends again whatever was not answered.

import { followUpgrade } from "./upgrade.js";
import { onWaking } from "./waking.js";

/** @import { SeatOffer } from "./shapes.js" */

/** @typedef {"connecting" | "waiting" | "connected" | "checking" | "reconnecting" | "closed"} Status */
/** @typedef {{ type: string } & Record<string, any>} Frame */
/** @typedef {Frame | string} Request A command or query, or a typed line. */

/**
 * @typedef {object} Party Whoever uses a connection.
 * @property {() => object} hello The fields of the next `hello`.
 * @property {(frame: Frame) => void} receive Gets each frame that answers no request.
 * @property {(refusal: Refusal) => void} turnedAway The server will not have this link.
 * @property {() => void} changed `status` or `holdUp` may have changed.
 * @property {boolean} resends Whether the server knows a command that it has already had.
 */

const RETRY_MS = 500;
const LONG_PUT_OFF_MS = 1500;
const LONGEST_WAIT_MS = 4000;
const PULSE_MS = 5000;
const IDLE_PULSES = 5;
const BYTES_PER_PULSE = 40_000; // 64 kbit/s.
const MOST_PATIENCE = 64;
const DOUBT_MS = 300;
const CHECK_MS = 2500;
const FAILURES_TO_BE_LOST = 7; // About nine seconds.
const TOO_LARGE = 1009;
const REPLIES = ["ack", "result", "refused"];

export class Refusal extends Error {
  /** @param {{ code?: string, message?: string, seats?: SeatOffer[] }} frame */
  constructor(frame) {
    super(frame.message);
    this.code = frame.code;
    this.seats = frame.seats;
  }
}

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  /** @type {Status} */
  status = "connecting";
  commandsSent = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, { frame: Frame, size?: number, putOff?: { since: number, why: string }, resolve: (reply: Frame) => void, reject: (why: Refusal) => void }>} */
  #unanswered = new Map();
  #failures = 0;
  #silentPulses = 0;
  /** How many pulses of silence a probe is given. */
  #patience = 1;
  /** The pulses since a probe was sent, counting that one. */
  #probed = 0;
  #redial = 0;
  /** The timer of a check on waking, until the server is heard. */
  #check = 0;
  #closing = new AbortController();
  #pulse;
  #url;
  #party;

  /**
   * @param {string} path Relative to the page, so that a proxy may add a prefix.
   * @param {Party} party
   */
  constructor(path, party) {
    this.#url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.#party = party;
    this.#pulse = setInterval(() => this.#takePulse(), PULSE_MS);
    onWaking(() => this.#woke(), this.#closing.signal);
    this.#dial();
  }

  /** Whether it has been away for longer than a hiccup. */
  get isLongLost() {
    return this.#failures >= FAILURES_TO_BE_LOST;
  }

  /** Why the server keeps putting a request off, as when its disk is full. */
  get holdUp() {
    const putOff = [...this.#unanswered.values()].map((request) => request.putOff);
    return putOff.find((each) => each && Date.now() - each.since > LONG_PUT_OFF_MS)?.why;
  }

  get #isAdmitted() {
    return this.status === "connected" || this.status === "checking";
  }

  /**
   * Resolves to the `ack`, or to the `result` frame of a line that was a query.
   * @param {Request} request
   */
  command(request) {
    this.commandsSent++;
    return this.#ask("command", request);
  }

  /**
   * @param {Request} request
   * @returns {Promise<any>}
   */
  async query(request) {
    return (await this.#ask("query", request)).result;
  }

  /** Ignores the answers that are on their way, and asks anew. A fork would be made twice. */
  askAgain() {
    for (const [stale, request] of [...this.#unanswered]) {
      if (request.frame.type !== "query" || request.frame.query?.type === "fork") continue;
      const id = randomId();
      this.#unanswered.delete(stale);
      this.#unanswered.set(id, request);
      this.#send(id);
    }
  }

  close() {
    clearInterval(this.#pulse);
    this.#closing.abort();
    this.#hangUp();
    this.#become("closed");
    this.#fail({ code: "closed", message: "The connection is closed." });
  }

  /**
   * @param {"command" | "query"} type
   * @param {Request} request
   * @returns {Promise<Frame>}
   */
  #ask(type, request) {
    const id = randomId();
    const body = { [typeof request === "string" ? "line" : type]: request };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { frame: { type, ...body }, resolve, reject });
      this.#send(id);
    });
  }

  /** @param {string} id */
  #send(id) {
    const request = this.#unanswered.get(id);
    if (!request || !this.#isAdmitted) return;
    const data = JSON.stringify({ ...request.frame, id });
    request.size = data.length;
    this.#socket?.send(data);
  }

  #dial() {
    this.#hangUp();
    const socket = new WebSocket(this.#url, "tabletale.v1.json");
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", ...this.#party.hello() }));
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = (event) => {
      if (event.code === TOO_LARGE) this.#fail({ message: "That is too large to send." });
      this.#lost();
    };
    this.#socket = socket;
  }

  #hangUp() {
    clearTimeout(this.#redial);
    this.#endSilence();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #lost() {
    this.#hangUp();
    if (!this.#party.resends && this.#isAdmitted) {
      this.#fail({ message: "The connection dropped. See whether it happened, then try again." });
    }
    this.#become("reconnecting");
    const longest = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
    this.#redial = setTimeout(() => this.#dial(), longest * (0.5 + Math.random() / 2));
  }

  // On bad wifi a socket can die without closing. Silence earns a probe, and more silence a redial.
  // A slow link is silent too, since a browser shows nothing of a message until it has crossed. So
  // what we sent gets time for its size, and each redial doubles the time for what is coming.
  #takePulse() {
    if (!this.#socket || !this.#party.resends) return;
    if (this.#probed) {
      if (this.#probed++ < this.#patience + Math.floor(this.#pulsesToSend())) this.#probe();
      else this.#giveUp();
      return;
    }
    const waiting = this.#unanswered.size > 0 || this.status !== "connected";
    if (++this.#silentPulses < (waiting ? 2 : IDLE_PULSES)) return;
    this.#probed = 1;
    this.#probe();
  }

  // Sleep often kills a socket without closing it, and whoever woke the phone is looking at it.
  #woke() {
    if (this.status === "reconnecting" || this.status === "waiting") this.#dial();
    // The host's socket answers nothing else while it does a job, which a redial would lose.
    const isBusy = !this.#party.resends && this.#unanswered.size > 0;
    if (this.status !== "connected" || this.#check || isBusy) return;
    const allowed = CHECK_MS * this.#patience + PULSE_MS * this.#pulsesToSend();
    this.#probe();
    this.#check = setTimeout(() => {
      this.#check = setTimeout(() => this.#lost(), allowed);
      this.#become("checking");
    }, DOUBT_MS);
  }

  /** How long a slow link could take to carry what has no answer yet. */
  #pulsesToSend() {
    const sent = [...this.#unanswered.values()].reduce((sum, { size = 0 }) => sum + size, 0);
    return sent / BYTES_PER_PULSE;
  }

  #giveUp() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#patience = Math.min(MOST_PATIENCE, 2 * this.#patience + 2);
    }
    this.#lost();
  }

  #endSilence() {
    clearTimeout(this.#check);
    this.#check = this.#silentPulses = this.#probed = 0;
  }

  /** It also tells the server that we are here, while its ping waits behind a long message. */
  #probe() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type: "query", id: "pulse", line: "help typing" }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#endSilence();
    if (this.status === "checking") this.#become("connected");
    if (frame.type === "refused" && frame.id === null) {
      this.#refusedOutright(frame);
    } else if (REPLIES.includes(frame.type)) {
      this.#settle(frame);
    } else {
      this.#party.receive(frame);
      if (frame.type === "welcome") this.#resume();
      else if (frame.type === "waiting") this.#become("waiting");
    }
  }

  #resume() {
    if (this.#failures) followUpgrade(() => this.#isAdmitted && !this.#unanswered.size);
    this.#failures = 0;
    this.#become("connected");
    for (const id of this.#unanswered.keys()) this.#send(id);
  }

  /** @param {Frame} frame */
  #refusedOutright(frame) {
    const why = { code: frame.code, message: frame.message, seats: frame.seats };
    if (frame.retry) {
      this.#lost();
    } else if (frame.code === "bad_frame" && this.status === "connected") {
      this.#fail(why);
    } else {
      this.close();
      this.#party.turnedAway(new Refusal(why));
    }
  }

  /** @param {Frame} reply */
  #settle(reply) {
    const request = this.#unanswered.get(reply.id);
    if (reply.retry) {
      if (request) request.putOff = { since: Date.now(), ...request.putOff, why: reply.message };
      setTimeout(() => this.#send(reply.id), RETRY_MS);
      this.#party.changed();
      return;
    }
    this.#unanswered.delete(reply.id);
    if (request?.putOff) this.#party.changed();
    if (!this.#unanswered.size) this.#patience = 1;
    if (reply.type !== "refused") request?.resolve(reply);
    else request?.reject(new Refusal({ code: reply.code, message: reply.message }));
  }

  /** @param {{ code?: string, message: string }} why */
  #fail(why) {
    for (const request of this.#unanswered.values()) request.reject(new Refusal(why));
    this.#unanswered.clear();
  }

  /** @param {Status} status */
  #become(status) {
    this.status = status;
    this.#party.changed();
  }
}
