# Serves a Redmine with one public board, and takes each line of JSON on standard input:
# a post, or a mail for its mail handler.
require "webrick" # Before Bundler hides it: Redmine names no server.
require "/usr/share/redmine/config/environment"
require "rack/handler/webrick"

ActiveRecord::Migration.verbose = false
ActiveRecord::MigrationContext.new("db/migrate", ActiveRecord::SchemaMigration).migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Setting.host_name = "127.0.0.1:#{ARGV[0]}"
Setting.notified_events = []
Role.anonymous.add_permission!(:view_messages)
Role.non_member.add_permission!(:view_messages, :add_messages)
User.create!(
  login: "schiri", password: ARGV[1], firstname: "Sabine", lastname: "Schiri",
  mail: "referee@example.org"
)
project = Project.create!(name: "Spiele", identifier: "spiele", enabled_module_names: ["boards"])
board = Board.create!(project: project, name: "Forum", description: "Forenspiele")

Thread.new do
  Rack::Handler::WEBrick.run(Rails.application, Host: "127.0.0.1", Port: ARGV[0], AccessLog: [])
end
$stdout.sync = true
$stdin.each_line do |line|
  post = JSON.parse(line)
  if post["mail"]
    puts MailHandler.receive(post["mail"]) ? 1 : 0
    next
  end
  author = User.find_by_login(post["author"]) || User.create!(
    login: post["author"], firstname: post["author"], lastname: "Maus",
    mail: "#{post["author"]}@example.org"
  )
  topic = board.topics.find_by(subject: post["topic"])
  subject = topic ? "RE: #{post["topic"]}" : post["topic"]
  message = Message.create!(
    board: board, parent: topic, author: author, subject: subject, content: post["text"]
  )
  puts message.root.id
end
