// One self-contained HTML page of figures, tables and claims.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/io/output_folder.hpp"
#include "cli/report/claim.hpp"
#include "cli/report/figure.hpp"

namespace cli {

/// Text, coloured and marked by its verdict if it has one.
struct TableCell {
    TableCell(std::string contents, std::optional<Verdict> judged = {})
        : text(std::move(contents)), verdict(judged) {}
    TableCell(const char* contents) : text(contents) {}

    std::string text;
    std::optional<Verdict> verdict;
};

/// Parts appear in the order of the calls. Every string is plain text, never markup.
class Report {
public:
    Report(OutputFolder& out, std::string title, std::string introduction = "");

    /// A heading, listed in the contents.
    void section(std::string_view title);
    void subsection(std::string_view title);
    void paragraph(std::string_view text);

    /// Draws the figure into the page, and writes it as NAME.svg.
    void figure(const std::string& name, const Figure& figure, std::string_view caption = "");

    void table(const std::vector<std::string>& header,
               const std::vector<std::vector<TableCell>>& rows);

    /// Claims in succession share a table. All are counted at the top of the page.
    void claim(const Claim& claim);

    [[nodiscard]] const std::vector<Claim>& claims() const { return claims_; }
    [[nodiscard]] OutputFolder& folder() const { return out_; }

    /// Writes the page and, if there are claims, claims.csv. The folder is still to be committed.
    void finish(const std::string& name = "report.html");

private:
    void append(std::string_view html);
    [[nodiscard]] std::string tally() const;

    OutputFolder& out_;
    std::string title_;
    std::string introduction_;
    std::string contents_;
    std::string body_;
    std::size_t sections_ = 0;
    std::vector<Claim> claims_;
    /// Claims that are not in the body yet, since more may join their table.
    std::vector<std::vector<TableCell>> claim_rows_;
};

}  // namespace cli
