import { confirm, isCancel, password } from "@clack/prompts";
import { botToken } from "../settings/values.js";

export const hasTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY);

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (isCancel(answer)) throw new Error("Set-up was cancelled.");
  return answer as Exclude<Answer, symbol>;
}

/** Also finds the token in the whole of BotFather's message, pasted. */
const tokenIn = (text = ""): string | undefined =>
  botToken.schema.safeParse(/\d+:[\w-]+/.exec(text)?.[0]).data;

export async function askToken(): Promise<string> {
  const validate = (text?: string): string | undefined =>
    tokenIn(text) ? undefined : `It must be ${botToken.allowed}.`;
  return tokenIn(answered(await password({ message: "Bot token", validate }))) ?? "";
}

export async function askYesOrNo(message: string): Promise<boolean> {
  return answered(await confirm({ message }));
}
