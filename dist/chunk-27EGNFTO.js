import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as z}from"./chunk-OPUQP736.js";import{b as f,d as b}from"./chunk-BT6EGNH6.js";import{b as e,c as n,e as l,g as m,h as r,i as d,k as a,l as u}from"./chunk-KLZ2D2GB.js";import{a as c}from"./chunk-X3BRC2AE.js";import{join as x}from"node:path";var p=n().min(0),R=r({count:p,total:p,rate:n(),interval:d([n(),n()])}),g=r({v:u(1),verdict:a(["passed","failed","inconclusive","skipped"]).nullable(),informational:l().optional(),model:e(),promptVersion:e(),fixtureSetId:e(),fingerprint:r({prompt:e(),parameters:e(),code:e()}).optional(),paraphraseRecall:R,nearMissFp:R,bars:r({minRecall:n(),maxFalseAlarms:n()}).optional(),latencyMs:r({p50:n(),p95:n()}).nullish(),observed:r({tokens:r({prompt:p,completion:p}).optional()}).optional(),pairs:m(r({id:e(),
toolName:e().default("match"),a:e(),b:e(),label:a(c),answers:m(r({status:e(),verdict:a(["same","different","unsure"]).nullish()}))}))});var y="calibration-draft.json",h={"report.json":async t=>v(t),"report.md":async t=>(await import("./markdown-5BL45YTP.js")).renderMarkdown(t),"report.html":async t=>(await import("./html-JKMTSI3L.js")).renderHtml(t),"junit.xml":async t=>(await import("./junit-37AFJDBS.js")).renderJunit(t),[y]:async t=>`${JSON.stringify(z(t),null,2)}
`},S=Object.keys(h);function w(t){let s=t.verdict!==null&&t.verdict!=="skipped"&&!t.informational&&t.runs>=2&&!t.cache?.reused;return S.filter(i=>s||i!==y)}async function P(t,o){let s=w(o);for(let[i,j]of Object.entries(h))s.includes(i)&&f(x(t,i),await j(o))}async function A(t){return b(t,{what:"report",hint:"Name the report.json that an exam wrote to its `report-dir`.",schema:g,decode:o=>new TextDecoder().decode(o)})}function v({pairs:t,...o}){let s=t.map(i=>`    ${JSON.stringify(i)}`).join(`,
`);return`${JSON.stringify(o,null,2).slice(0,-2)},
  "pairs": [
${s}
  ]
}
`}export{S as a,w as b,P as c,A as d};
