// The style sheet of reports.
#pragma once

#include <string_view>

namespace cli {

inline constexpr std::string_view report_style = R"css(
body { font: 16px/1.55 system-ui, sans-serif; color: #1d2329; background: #fff;
       max-width: 1000px; margin: 0 auto; padding: 2.5rem 1.25rem; }
h1 { font-size: 2rem; line-height: 1.2; margin: 0 0 .75rem; }
h2 { font-size: 1.4rem; margin: 3rem 0 .75rem; padding-bottom: .3rem;
     border-bottom: 2px solid #1d2329; }
h3 { font-size: 1.1rem; margin: 2rem 0 .5rem; }
p, figcaption { max-width: 48rem; }
a { color: #0063a0; }
nav a { display: block; width: fit-content; text-decoration: none; }
figure { margin: 1.5rem 0; break-inside: avoid; }
figure svg { max-width: 100%; height: auto; }
figure text { font-family: Helvetica, Arial, sans-serif; }
figcaption, footer { font-size: .9rem; color: #525c66; }
footer { margin-top: 3rem; }
.table { overflow-x: auto; margin: 1.25rem 0; }
table { border-collapse: collapse; font-size: .92rem; font-variant-numeric: tabular-nums; }
.claims table { width: 100%; }
.claims td:first-child { width: 38%; }
.claims td:nth-child(2) { width: 5rem; white-space: nowrap; }
th, td { padding: .45rem .7rem; text-align: left; vertical-align: top;
         border-bottom: 1px solid #dde2e6; }
td span { display: inline-block; }
.dense table { font-size: .8rem; }
.dense th, .dense td { padding: .4rem .45rem; }
.dense td:first-child { width: 21%; }
th { border-bottom-color: #1d2329; }
.tally span { display: inline-block; padding: .3rem .8rem; margin-right: .4rem;
              border-radius: 1rem; font-weight: 600; }
.holds { background: #dcf3ea; color: #00553d; }
.partly { background: #fdf0cf; color: #6b4a00; }
.fails { background: #fbe0d5; color: #8f2c00; }
.holds::before { content: "\2713\a0"; }
.partly::before { content: "\25d0\a0"; }
.fails::before { content: "\2717\a0"; }
)css";

}  // namespace cli
