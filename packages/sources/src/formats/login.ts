import { SourceError } from "../source.ts";
import type { Page } from "./html.ts";

const shortPageCharsMax = 2000;
const bareFormCharsMax = 80;
const loginTitle =
  /\b(log|sign)[ -]?(in|on)\b|\bauthenticat|登录|登入|ログイン|로그인|anmeld|connexion|iniciar sesi|вход|войти/i;
const loginPath = /\/(log[-_]?[io]n|sign[-_]?in|sso|saml2?|oauth2?|authorize|authenticate|auth)([/.]|$)/i;

/** A login page served with status 200 must not be taken for the source, or every true claim would look
 *  unsupported. An article that merely has a login box beside it is still read. */
export function refuseLoginPage(page: Page, headline: string, redirectedToPath: string | undefined): void {
  if (page.charsOutsideForms > shortPageCharsMax) return;
  const sentToLogin = redirectedToPath !== undefined && loginPath.test(redirectedToPath);
  // Some frameworks wrap the whole page in one form, so a bare form must also be short.
  const bareForm = page.charsOutsideForms <= bareFormCharsMax && page.chars <= shortPageCharsMax;
  const asksForPassword = page.hasPasswordField && (bareForm || loginTitle.test(headline));
  if (!sentToLogin && !asksForPassword) return;
  throw new SourceError(
    "login_required",
    "The server sent a login page instead of the source. " +
      "Set credentials for its host under verifier.sources.credentials in swarm.yaml.",
  );
}
