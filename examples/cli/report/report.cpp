#include "cli/report/report.hpp"

#include <algorithm>

#include "cli/report/report_style.hpp"
#include "popout/version.hpp"

namespace cli {
namespace {

using popout::text;

/// An element that holds plain text.
std::string element(std::string_view tag, std::string_view contents,
                    std::string_view attributes = "") {
    std::string html = text('<', tag, attributes.empty() ? "" : " ", attributes, '>');
    for (const char letter : contents) {
        if (letter == '<' || letter == '>' || letter == '&') {
            html += text("&#", int{letter}, ';');
        } else {
            html += letter;
        }
    }
    return text(html, "</", tag, ">\n");
}

std::string class_of(std::optional<Verdict> verdict) {
    return verdict ? text("class='", verdict_name(*verdict), '\'') : "";
}

/// The entries of a list are kept whole where the line breaks.
std::string cell_html(const TableCell& cell) {
    constexpr std::string_view separator = " · ";
    std::string_view rest = cell.text;
    if (rest.find(separator) == std::string_view::npos) {
        return element("td", rest, class_of(cell.verdict));
    }
    std::string html = text("<td ", class_of(cell.verdict), '>');
    while (!rest.empty()) {
        const std::size_t end = std::min(rest.find(separator), rest.size());
        const std::string_view entry = rest.substr(0, end + separator.size());
        html += element("span", entry);
        rest.remove_prefix(entry.size());
    }
    return html + "</td>\n";
}

std::string table_html(std::string_view classes, const std::vector<std::string>& header,
                       const std::vector<std::vector<TableCell>>& rows) {
    std::string html = text("<div class='", classes, "'><table>\n<tr>");
    for (const std::string& name : header) html += element("th", name);
    for (const auto& row : rows) {
        html += "</tr><tr>";
        for (const TableCell& cell : row) html += cell_html(cell);
    }
    return html + "</tr></table></div>\n";
}

}  // namespace

Report::Report(OutputFolder& out, std::string title, std::string introduction)
    : out_(out), title_(std::move(title)), introduction_(std::move(introduction)) {
    require_gnuplot();
}

void Report::section(std::string_view title) {
    ++sections_;
    contents_ += element("a", title, text("href='#section-", sections_, '\''));
    append(element("h2", title, text("id='section-", sections_, '\'')));
}

void Report::subsection(std::string_view title) { append(element("h3", title)); }

void Report::paragraph(std::string_view text) { append(element("p", text)); }

void Report::figure(const std::string& name, const Figure& figure, std::string_view caption) {
    const std::string svg = render_svg(figure);
    out_.write(name + ".svg", svg);
    append(text("<figure>", svg.substr(svg.find("<svg")), element("figcaption", caption),
                "</figure>\n"));
}

void Report::table(const std::vector<std::string>& header,
                   const std::vector<std::vector<TableCell>>& rows) {
    append(table_html(header.size() > 5 ? "table dense" : "table", header, rows));
}

void Report::claim(const Claim& claim) {
    claims_.push_back(claim);
    claim_rows_.push_back(
        {claim.claim, {std::string(verdict_name(claim.verdict)), claim.verdict}, claim.measured});
}

void Report::append(std::string_view html) {
    if (!claim_rows_.empty()) {
        body_ += table_html("table claims", {"Claim", "Verdict", "Measured"}, claim_rows_);
        claim_rows_.clear();
    }
    body_ += html;
}

std::string Report::tally() const {
    if (claims_.empty()) return "";
    std::string html = "<p class='tally'>";
    for (const Verdict verdict : {Verdict::holds, Verdict::partly, Verdict::fails}) {
        const auto count = std::ranges::count(claims_, verdict, &Claim::verdict);
        html += element("span", text(verdict_name(verdict), ": ", count), class_of(verdict));
    }
    return html + "</p>\n";
}

void Report::finish(const std::string& name) {
    append(element("footer", "Computed by popout " + popout::version()));
    out_.write(
        name, text("<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n",
                   "<meta name='viewport' content='width=device-width, initial-scale=1'>\n",
                   element("title", title_), "<style>", report_style, "</style>\n</head>\n<body>\n",
                   element("h1", title_), element("p", introduction_), tally(),
                   sections_ > 1 ? text("<nav>", contents_, "</nav>\n") : "", body_,
                   "</body>\n</html>\n"));
    if (!claims_.empty()) write_claims(out_, claims_);
}

}  // namespace cli
