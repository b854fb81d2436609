// For each audit: pages that are findings, with what the failure must say, and pages that look like them and are sound.
import type { AuditName } from '@witness/shared-schema';

const PICTURE = `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='80' height='80'%3E%3Crect width='80' height='80'/%3E%3C/svg%3E`;
const LONG = '<div style="height:2000px"></div><a href="#">Terms</a>';
const WORDS = 'A sentence that is a good deal longer than the box that holds it';
const HEADER = '<header style="position:fixed;z-index:9;inset:0 0 auto;height:60px;background:#eee">Shop</header>';
const BACKDROP = '<div id=x style="position:fixed;inset:0;background:#0008"></div>';
const DIALOG =
  '<div role=dialog style="position:fixed;inset:0 30% 30%;background:#fff">Sure?<button>Yes</button></div>';
const poll = (script: string) =>
  `<p>Orders</p><script>const get = () => fetch('/api').then((r) => r.text()); ${script}</script>`;

export const AUDIT_CASES: Record<AuditName, { broken: [page: string, says: RegExp][]; sound: string[] }> = {
  'blank-page': {
    broken: [['<div id=root></div><p hidden>App</p>', /The page shows nothing/]],
    sound: ['<canvas></canvas>', '<input>'],
  },
  'no-clicks': {
    broken: [
      [
        '<body style="pointer-events:none"><button>Go</button><div role=status style="position:fixed;bottom:0;pointer-events:auto">Saved<button>Undo</button></div>',
        /takes no clicks.*body has pointer-events: none, set by its style attribute/,
      ],
      ['<main inert><button>Go</button></main>', /has the inert attribute/],
      [`<button>Go</button>${BACKDROP}`, /#x lies over the whole page/],
      [
        '<button>Go</button><div style="position:fixed;inset:0;background:#fff">Loading</div>',
        /lies over the whole page/,
      ],
    ],
    sound: [
      `<button>Go</button>${BACKDROP}${DIALOG}`,
      `<button>Go</button>${BACKDROP}<ul style="position:fixed;top:0;background:#fff"><li>Copy</ul>`,
      `<button>Go</button>${BACKDROP}<img src="${PICTURE}" width=400 style="position:fixed;top:0">`,
      '<button disabled>Go</button>',
    ],
  },
  'no-scroll': {
    broken: [
      [
        `<style>.locked{overflow:hidden}</style><body class=locked><h1>Terms</h1>${LONG}`,
        /can't be scrolled.*the rule \.locked/,
      ],
      [`<body style="position:fixed"><h1>Terms</h1>${LONG}`, /can't be scrolled.*position: fixed/],
    ],
    sound: [
      `<body style="overflow:hidden">${LONG}${BACKDROP}${DIALOG}`,
      `<body style="overflow:hidden"><main style="height:90vh;overflow:auto">${LONG}</main>`,
      '<body style="overflow:hidden;margin:0"><section style="height:100vh">One</section><section style="height:100vh">Two</section>',
    ],
  },
  'request-loop': {
    broken: [[poll('(function load() { get().then(load) })()'), /requests "\/api" in an endless loop/]],
    sound: [
      poll('setInterval(get, 1000); get()'),
      poll('for (let i = 0; i < 20; i++) get()'),
      poll('(async () => { for (let i = 0; i < 20; i++) await (await fetch(`/api?page=${i}`)).text() })()'),
    ],
  },
  'error-alert': {
    broken: [
      ['<div role=alert>Could not load projects.</div>', /Could not load projects.*reports an error/],
      ['<div class="toast toast-error"><p>Keine Verbindung</p></div>', /Keine Verbindung/],
      ['<h2>Something went wrong</h2>', /reports an error/],
    ],
    sound: [
      '<div role=alert>Saved, with no errors.</div><p role=status>3 failed</p>',
      '<div role=alert class="alert alert-danger">Maintenance on Sunday</div>',
      '<div role=alert hidden>Error</div><div class=has-error><label>Name <input></label></div>',
      '<table><tr><td class=message-error>Internal server error</table>',
    ],
  },
  'raw-value': {
    broken: [
      ['<p>Total: $NaN</p>', /Total: \$NaN.*shows NaN/],
      ['<h1>Welcome back, <b>undefined</b>!</h1>', /shows undefined/],
      ['<p>You have undefined new messages</p>', /shows undefined/],
      ['<table><tr><td>[object Object]<td>Invalid Date</table>', /shows \[object Object\]/],
      ['<input value=undefined>', /holds undefined/],
    ],
    sound: [
      '<p>It gives <code>undefined</code></p><pre>NaN</pre><textarea>undefined</textarea>',
      '<a href="#">Fix undefined variable in checkout</a><p>The result is undefined</p><p>Type "NaN" here</p>',
      '<div class=markdown-body><p>Total: NaN</p></div><p>Nancy, NaNoWriMo</p><p hidden>NaN</p>',
    ],
  },
  'dead-image': {
    broken: [
      ['<img src="/index.html" alt=Mug>', /can't be shown: "\/index.html"/],
      ['<p>Mug</p><img src="/gone.png" alt="">', /gone\.png/],
    ],
    sound: [
      `<img src="${PICTURE}"><img><img src=""><img hidden src="/gone.png"><img width=1 height=1 src="/gone.png">`,
      '<p>Far</p><img loading=lazy width=9 height=9 style="margin-top:20000px" src="/gone.png">',
    ],
  },
  unreadable: {
    broken: [
      ['<style>#x{color:#fff}</style><p id=x>Paid</p>', /"Paid" can't be read.*the rule #x \(\d+\/index.html:1\)/],
      ['<body style="color:#eee;background:#111"><input style="color:inherit;background:#fff">', /what it holds is/],
      ['<input id=name value=Kim style="color:#fff">', /what it holds is/],
      [`<h1>Top</h1>${LONG}<p style="color:oklch(0.98 0 0)">Paid</p>`, /Paid.*can't be read/],
      ['<p style="color:#fff;background:linear-gradient(#fff,#eee)">Due</p>', /can't be read/],
      ['<meta name=color-scheme content=dark><p style="color:#222">Sent</p>', /can't be read/],
    ],
    sound: [
      '<p style="color:#bbb">Pale</p><i style="color:#eee">|</i><button disabled style="color:#eee">Go</button>',
      '<style>::placeholder{color:#eee}</style><input placeholder=Name><b style="position:absolute;clip:rect(0,0,0,0);color:#fff">Close</b>',
      `<p style="color:#fff;background:url(&quot;${PICTURE}&quot;)">Hero</p><p style="color:#fff;background:linear-gradient(#00f,#fff)">Hero</p>`,
      `<img src="${PICTURE}"><b style="position:absolute;left:20px;top:30px;color:#fff">Hero</b>`,
      '<style>p::before{content:"";position:absolute;inset:0;background:#000;z-index:-1}</style><p style="position:relative;color:#fff">Hero</p>',
      '<p style="color:#fff;text-shadow:0 0 2px #000">Hero</p>',
      // Only the pixels tell that this one is on its neighbour's border.
      '<div style="border-top:40px solid #000"></div><p style="margin-top:-30px;color:#fff">Hero</p>',
    ],
  },
  covered: {
    broken: [
      [
        `<body style="pointer-events:none">${HEADER}<div role=menu style="position:fixed;z-index:5;top:20px;left:200px;pointer-events:auto"><div role=menuitem>Sign out</div></div>`,
        /Sign out.* is covered by .*z-index: 9.*z-index: 5/,
      ],
      [`${HEADER}<p style="margin-left:200px">Welcome</p>${LONG}`, /Welcome.* is covered by/],
      [
        '<button>Buy</button><div id=x style="position:absolute;top:0;width:200px;height:50px;background:#fc0"></div>',
        /Buy.* is covered by #x/,
      ],
      [
        '<p>Price</p><div id=x style="position:relative;margin-top:-40px;height:50px;background:#fc0"></div>',
        /is covered by #x/,
      ],
    ],
    sound: [
      `${HEADER}<p style="margin:100px 200px">Welcome</p>${LONG}<script>scrollTo(0, 80)</script>`,
      `<p>Row</p><p style="margin-top:740px">Row two</p>${LONG}<footer style="position:fixed;inset:auto 0 0;height:60px;background:#eee">Total</footer>`,
      '<p>Price</p><ul role=menu style="position:absolute;top:0;margin:0;width:200px;height:50px;background:#eee"><li>Copy</ul>',
      '<p>Price</p><div style="position:absolute;top:0;width:200px;height:50px;background:#eee"><a href="#">Copy</a></div>',
      '<p>Price</p><div style="position:fixed;top:0;width:200px;height:50px;background:#eee">Saved</div>',
      `<div style="position:relative;width:80px;height:80px">KM<img src="${PICTURE}" style="position:absolute;left:0"></div>`,
      '<style>.slide{grid-area:1/1;background:#eee}</style><div style="display:grid"><div class=slide>One</div><div class=slide>Two</div></div>',
    ],
  },
  overlap: {
    broken: [
      [
        '<p>The first paragraph</p><p style="margin-top:-32px">And the second one</p>',
        /second one.* is printed over .*first/,
      ],
      [
        `<div style="display:flex"><b style="width:60px;white-space:nowrap">${WORDS}</b><i>Twelve euros</i></div>`,
        /is printed over/,
      ],
    ],
    sound: [
      '<h1 style="line-height:.8"><span>Tightly set</span><br><span>heading here</span></h1>',
      '<p>Shadowed words</p><p style="margin-top:-33px">Shadowed words</p>',
      `<p style="width:60px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis;float:left">${WORDS}</p><p>Twelve euros</p>`,
      '<b style="position:absolute;transform:translate(9px,9px)">Lisbon airport</b><b style="position:absolute;transform:translate(12px,9px)">Lisbon centre</b>',
    ],
  },
  'cut-off': {
    broken: [
      [
        `<style>p{width:90px;overflow:hidden;white-space:nowrap}</style><p>${WORDS}</p>`,
        /cut off by its own box.*the rule p /,
      ],
      [`<div id=x style="width:120px;height:28px;overflow:hidden"><span>${WORDS}</span></div>`, /is cut off by/],
      [
        '<div id=x style="position:relative;height:40px;overflow:hidden"><div role=menu style="position:absolute"><a href="#" style="display:block;height:40px">Edit</a><a href="#" style="display:block;height:40px">Delete</a></div></div>',
        /is cut off by/,
      ],
      [`<p style="margin-left:-150px">${WORDS}.</p>`, /window's edge/],
    ],
    sound: [
      `<p style="width:90px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">${WORDS}</p>`,
      `<p style="width:90px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2">${WORDS}</p>`,
      `<p style="width:90px;height:28px;overflow:auto">${WORDS}</p>`,
      `<div><p style="width:90px;height:28px;overflow:hidden">${WORDS}</p><button>Read more</button></div>`,
      `<div style="width:200px;overflow:hidden"><p style="white-space:nowrap;transform:translateX(-50px)">${WORDS}</p></div>`,
      `<div class=carousel style="width:200px;overflow:hidden;white-space:nowrap">${WORDS}</div>`,
    ],
  },
  'sideways-scroll': {
    broken: [
      [
        '<style>#x{min-width:1500px}</style><div id=x>Wide</div>',
        /"Wide" makes the page scroll sideways.*min-width: 1500px/,
      ],
      [
        '<main style="height:90vh;overflow:auto"><h1>Orders</h1><p id=x style="width:1500px">Wide</p></main>',
        /"Wide" makes the page/,
      ],
    ],
    sound: [
      '<h1>Orders</h1><div style="overflow-x:auto"><p style="width:1500px">Wide</p></div>',
      '<body style="margin:0"><p style="width:100vw">Wide</p><nav style="position:fixed;left:100%;width:300px">Menu</nav>',
    ],
  },
};
