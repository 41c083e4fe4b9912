/** @param {Http} http @param {{ token?: string }} account @returns {Api} */
export function createApi(http: Http, account: {
    token?: string;
}): Api;
import type { Http } from "./http.js";
import type { Api } from "../spec.js";
