// Recognises a label, an address or a step that signs the user out.
import type { StepInput } from './actions/table.ts';

const SIGNS_OUT =
  /\b((sign|log) ?(me )?(out|off)|abmelden|ausloggen|déconne(xion|cter)|cerrar sesión|sair|uitloggen)\b|выйти|退出|登出|ログアウト|로그아웃/u;

/** `/users/deleteUser?id=7` and `log_out` as plain words. */
export const asWords = (text: string): string =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[\s_-]+/g, ' ')
    .toLowerCase();

export const saysItSignsOut = (text: string): boolean => SIGNS_OUT.test(asWords(text));

/** By the control that it uses, the address that it opens, or the request that it expects. */
export function signsOut(step: StepInput): boolean {
  if (step.action === 'goto' || step.action === 'expect_request') return saysItSignsOut(step.url ?? step.path ?? '');
  return /^(click|tap|press)$/.test(step.action) && 'selector' in step && saysItSignsOut(step.selector ?? '');
}
