// Recognises a label or an address that says that it destroys something, or signs the user out.

const DESTROYS =
  /\b(delete|remove|destroy|erase|wipe|purge|revoke|terminate|deactivate|unsubscribe|uninstall|(cancel|close|end) (my |your |this |the )?(account|subscription|order|plan|booking|membership)|(empty|move to) (the )?(trash|bin)|(drop|reset|clear) (all )?(data|database|table|history)|factory reset|entfernen|supprimer|effacer|elimina(re?)?|borrar|excluir|apagar|verwijder(en)?)\b|löschen|удалить|删除|刪除|削除|삭제|🗑/u;
const SIGNS_OUT =
  /\b((sign|log) ?(me )?(out|off)|abmelden|ausloggen|déconne(xion|cter)|cerrar sesión|sair|uitloggen)\b|выйти|退出|登出|ログアウト|로그아웃/u;

/** `/users/deleteUser?id=7` and `log_out` as plain words. */
export const asWords = (text: string): string =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[\s_-]+/g, ' ')
    .toLowerCase();

export const saysItDestroys = (text: string): boolean => DESTROYS.test(asWords(text));
export const saysItSignsOut = (text: string): boolean => SIGNS_OUT.test(asWords(text));
