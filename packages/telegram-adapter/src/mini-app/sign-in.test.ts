import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createMiniAppSignIn } from "./sign-in.js";

// Computed apart from this code, for the token "1:test".
const HASH = "850435789a4b13b936d62a40dcb786037f096909abdc28ad2766e8436a5cccc0";
const INIT_DATA = `user=%7B%22id%22%3A7%7D&hash=${HASH}&auth_date=1`;
const signIn = createMiniAppSignIn({ token: "1:test", isAllowed: (id) => id === 7 });

beforeEach(() => void vi.useFakeTimers({ now: 2000 }));
afterEach(() => void vi.useRealTimers());

test("fresh initData of an allowed user signs in, as one launch in any field order", () => {
  const user = { userId: 7, name: "Telegram Mini App (7)", launchId: HASH };
  expect(signIn(INIT_DATA)).toEqual(user);
  expect(signIn(`auth_date=1&user={"id":7}&hash=${HASH}`)).toEqual(user);
});

test.each([
  ["nothing", ""],
  ["no hash", 'auth_date=1&user={"id":7}'],
  ["a changed date", INIT_DATA.replace("auth_date=1", "auth_date=2")],
  ["an added field", `${INIT_DATA}&signature=x`],
  ["a second user", `user={"id":8}&${INIT_DATA}`],
  ["a hash of other characters", INIT_DATA.replace(HASH, "é".repeat(64))],
])("%s is refused", (_, initData) => {
  expect(signIn(initData)).toBeNull();
});

test("another bot's data and another user are refused", () => {
  expect(createMiniAppSignIn({ token: "2:test", isAllowed: () => true })(INIT_DATA)).toBeNull();
  expect(createMiniAppSignIn({ token: "1:test", isAllowed: () => false })(INIT_DATA)).toBeNull();
});

test("initData is good for an hour, and not long before its date", () => {
  vi.setSystemTime(3_601_000);
  expect(signIn(INIT_DATA)).not.toBeNull();
  vi.setSystemTime(3_602_000);
  expect(signIn(INIT_DATA)).toBeNull();
  vi.setSystemTime(-400_000);
  expect(signIn(INIT_DATA)).toBeNull();
});
